package notify

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/url"
	"strconv"

	"github.com/wneessen/go-mail"
)

type encryption int

const (
	startTLS encryption = iota
	implicitTLS
	noTLS
)

// smtpServer is what SMTP_URL says.
type smtpServer struct {
	host       string
	port       string
	login      *url.Userinfo // nil for none
	encryption encryption
	tls        *tls.Config
}

func parseSMTPURL(address string) (smtpServer, error) {
	invalid := errors.New("SMTP_URL: must be smtp://[user:password@]host[:port] or smtps://…, " +
		"with any punctuation in the password percent-encoded")
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return smtpServer{}, invalid
	}
	// Anything after the host is most likely the rest of a password that holds /, ? or #.
	if parsed.RequestURI() != "/" || parsed.Fragment != "" {
		return smtpServer{}, invalid
	}
	host := parsed.Hostname()
	server := smtpServer{host: host, login: parsed.User, tls: &tls.Config{ServerName: host}}
	switch parsed.Scheme {
	case "smtp":
		server.port = cmp.Or(parsed.Port(), "587")
		if isLoopback(host) {
			server.encryption = noTLS
		}
	case "smtps":
		server.port = cmp.Or(parsed.Port(), "465")
		server.encryption = implicitTLS
	default:
		return smtpServer{}, invalid
	}
	port, err := strconv.ParseUint(server.port, 10, 16)
	if err != nil || port == 0 {
		return smtpServer{}, invalid
	}
	return server, nil
}

// send delivers a message on a connection of its own. It greets the server with
// the sender's domain, since a function's host has no name that a relay accepts.
func (s smtpServer) send(ctx context.Context, domain string, message *mail.Msg) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	// The library heeds a context only while it dials, and leaves the connection
	// open after a failed login. Closing it when ctx ends covers both.
	dial := func(context.Context, string, string) (net.Conn, error) {
		connection, err := s.dial(ctx)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = connection.Close() })
		return connection, nil
	}
	options := append(s.options(), mail.WithHELO(domain), mail.WithDialContextFunc(dial))
	client, err := mail.NewClient(s.host, options...)
	if err != nil {
		return err
	}
	err = client.DialAndSendWithContext(ctx, message)
	if message.IsDelivered() {
		return nil // A failed goodbye is no reason to send the mail again.
	}
	return cmp.Or(ctx.Err(), err)
}

func (s smtpServer) dial(ctx context.Context) (net.Conn, error) {
	var dialer net.Dialer
	connection, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(s.host, s.port))
	if err != nil {
		return nil, err
	}
	if s.encryption == implicitTLS {
		return tls.Client(connection, s.tls), nil
	}
	return connection, nil
}

func (s smtpServer) options() []mail.Option {
	// With implicit TLS, the library gets a connection that is already encrypted.
	policy := mail.NoTLS
	if s.encryption == startTLS {
		policy = mail.TLSMandatory
	}
	options := []mail.Option{mail.WithTLSPolicy(policy), mail.WithTLSConfig(s.tls), mail.WithoutRset()}
	if s.login == nil {
		return options
	}
	password, _ := s.login.Password()
	return append(options,
		mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin),
		mail.WithUsername(s.login.Username()),
		mail.WithPassword(password),
	)
}
