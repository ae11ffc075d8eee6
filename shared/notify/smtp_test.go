package notify

import (
	"context"
	"errors"
	"net"
	"net/textproto"
	"strings"
	"testing"

	"example.com/comptoir/shared/settings"
)

// scripted returns a mailer whose server takes one connection. The server asks
// answer for its reply to each command, and accepts the command if that is "".
func scripted(t *testing.T, answer func(command string) string) *Mailer {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		connection, err := listener.Accept()
		if err != nil {
			return
		}
		defer connection.Close()
		converse(textproto.NewConn(connection), answer)
	}()
	env := settings.Env{"SMTP_URL": "smtp://" + listener.Addr().String(), "MAIL_FROM": "desk@example.com"}
	return channels(t, env).Mail
}

func converse(client *textproto.Conn, answer func(command string) string) {
	_ = client.PrintfLine("220 ready")
	for {
		line, err := client.ReadLine()
		if err != nil {
			return
		}
		command, _, _ := strings.Cut(line, " ")
		reply := answer(command)
		switch {
		case reply != "":
			_ = client.PrintfLine("%s", reply)
		case command == "DATA":
			_ = client.PrintfLine("354 go on")
			_, _ = client.ReadDotBytes()
			_ = client.PrintfLine("250 taken")
		case command == "QUIT":
			_ = client.PrintfLine("221 bye")
		default:
			_ = client.PrintfLine("250 ok")
		}
	}
}

func replyTo(command, reply string) func(string) string {
	return func(got string) string { return map[string]string{command: reply}[got] }
}

func TestOnlyAFaultOfTheMailboxIsRefused(t *testing.T) {
	for _, test := range []struct {
		command, reply string
		refused        bool
	}{
		{"RCPT", "550 5.1.1 <ann@example.com>: Recipient address rejected: User unknown", true},
		{"RCPT", "550 5.1.1 Recipient address rejected: User unknown in relay recipient table", true},
		{"RCPT", "550-5.1.1 The account does not exist.\r\n550 5.1.1 Check the address.", true},
		{"RCPT", "550 5.2.1 The account is disabled", true},
		{"RCPT", "550 No such user here", true},
		{"RCPT", "552 5.2.2 The mailbox is full", false},
		{"RCPT", "450 4.1.1 User unknown", false},
		{"RCPT", "554 5.7.1 Relay access denied", false},
		{"RCPT", "550 relay not permitted", false},
		{"RCPT", "553 5.1.2 Relaying denied", false},
		{"RCPT", "530 5.7.0 Authentication required", false},
		{"RCPT", "550 5.1.0 Sender address rejected: User unknown", false},
		{"RCPT", "550 5.1.8 Domain not found", false},
		{"RCPT", "550 Your host 5.1.1.9 is blocked", false},
		{"MAIL", "550 5.1.1 User unknown", false},
		{"DATA", "554 5.2.2 Quota exceeded", false},
	} {
		err := scripted(t, replyTo(test.command, test.reply)).Send(t.Context(), hello)
		if err == nil || errors.Is(err, ErrRefused) != test.refused {
			t.Errorf("%s, %s: got %v", test.command, test.reply, err)
		}
	}
}

func TestFailedGoodbyeIsStillADelivery(t *testing.T) {
	send(t, scripted(t, replyTo("QUIT", "421 closing")), hello)
}

func TestSendEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	mailer := scripted(t, func(command string) string {
		if command == "RCPT" {
			cancel()
			<-t.Context().Done()
		}
		return ""
	})
	if err := mailer.Send(ctx, hello); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDefaultPorts(t *testing.T) {
	for address, want := range map[string]string{"smtp://example.com": "587", "smtps://example.com/": "465"} {
		server, err := parseSMTPURL(address)
		if err != nil || server.port != want {
			t.Errorf("%s: port %q, %v", address, server.port, err)
		}
	}
}
