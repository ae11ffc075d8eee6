package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"syscall"
)

// endpoint is a URL that takes JSON. The URL is a secret, so errors name its
// setting in its place.
type endpoint struct {
	setting string
	url     string
}

// maxReply is how much of a reply is read so that its connection can be used again.
const maxReply = 64 << 10

func newEndpoint(setting, address string) (endpoint, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Hostname() == "" {
		return endpoint{}, fmt.Errorf("%s: must be an https:// address", setting)
	}
	local := parsed.Scheme == "http" && isLoopback(parsed.Hostname())
	if parsed.Scheme != "https" && !local {
		return endpoint{}, fmt.Errorf("%s: must use https, unless it is on loopback", setting)
	}
	return endpoint{setting: setting, url: address}, nil
}

// post succeeds only on a 2xx status, and follows no redirect.
func (e endpoint) post(ctx context.Context, header http.Header, body []byte) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url, bytes.NewReader(body))
	if err != nil {
		return fmt.Errorf("post to %s: %w", e.setting, withoutURL(err))
	}
	request.Header = header
	request.Header.Set("Content-Type", "application/json; charset=UTF-8")

	client := http.Client{CheckRedirect: refuseRedirect}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("post to %s: %w", e.setting, withoutURL(err))
	}
	defer response.Body.Close()
	// The reply stays out of the error, because an error page can quote the URL.
	_, _ = io.CopyN(io.Discard, response.Body, maxReply)
	if response.StatusCode < 200 || response.StatusCode > 299 {
		return fmt.Errorf("post to %s: status %d", e.setting, response.StatusCode)
	}
	return nil
}

func refuseRedirect(*http.Request, []*http.Request) error {
	return http.ErrUseLastResponse
}

// withoutURL keeps only the kind of a failure. The HTTP client's error quotes
// the URL, and the errors inside it quote the host or a redirect's target.
func withoutURL(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("the host name could not be resolved")
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return errors.New("the server's certificate is not valid")
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return errors.New("no valid HTTP reply")
}
