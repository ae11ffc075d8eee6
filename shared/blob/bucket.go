package blob

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"google.golang.org/api/googleapi"
	"google.golang.org/api/option"
	"google.golang.org/api/storage/v1"

	"example.com/comptoir/shared/lazy"
)

const callTimeout = 20 * time.Second

// Bucket is a Store in Cloud Storage. Every call ends within 20 seconds.
//
// It uses the generated client, because cloud.google.com/go/storage would add
// 17 MiB to the memory of every function.
type Bucket struct {
	name    string
	service func() (*storage.Service, error)
}

// NewBucket returns the store in a bucket that exists. An empty emulatorURL
// means the real Cloud Storage. Nothing is contacted before the first call.
func NewBucket(name, emulatorURL string) *Bucket {
	var options []option.ClientOption
	if emulatorURL != "" {
		endpoint := strings.TrimRight(emulatorURL, "/") + "/storage/v1/"
		options = append(options, option.WithEndpoint(endpoint), option.WithoutAuthentication())
	}
	service := lazy.New(func() (*storage.Service, error) {
		return storage.NewService(context.Background(), options...)
	})
	return &Bucket{name: name, service: service}
}

// Put implements Store. It only ever creates, so the account needs no right to
// read or overwrite.
func (b *Bucket) Put(ctx context.Context, name, contentType string, data []byte) error {
	return b.call(ctx, name, func(ctx context.Context, objects *storage.ObjectsService) error {
		insert := objects.Insert(b.name, &storage.Object{Name: name, ContentType: contentType})
		insert.IfGenerationMatch(0)
		// With no chunk size the client sends one request, and allocates no 16 MiB buffer.
		insert.Media(bytes.NewReader(data), googleapi.ContentType(contentType), googleapi.ChunkSize(0))
		_, err := insert.Context(ctx).Do()
		if alreadyExists(err) {
			return nil
		}
		return err
	})
}

// Open implements Store. The time limit ends once the file starts to come, so that it
// cannot cut off a slow reader.
func (b *Bucket) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	reading, stop := context.WithCancel(ctx)
	var body io.ReadCloser
	err := b.call(ctx, name, func(limited context.Context, objects *storage.ObjectsService) error {
		endLimit := context.AfterFunc(limited, stop)
		defer endLimit()
		response, err := objects.Get(b.name, name).Context(reading).Download() //nolint:bodyclose // the caller closes it
		if err == nil {
			body = response.Body
		}
		return err
	})
	if err == nil {
		return download{body, stop}, nil
	}
	stop()
	if isMissingFile(err) {
		return nil, ErrNotFound
	}
	return nil, err
}

type download struct {
	io.ReadCloser
	stop context.CancelFunc
}

func (d download) Close() error {
	defer d.stop()
	return d.ReadCloser.Close()
}

// Delete implements Store.
func (b *Bucket) Delete(ctx context.Context, name string) error {
	err := b.call(ctx, name, func(ctx context.Context, objects *storage.ObjectsService) error {
		return objects.Delete(b.name, name).Context(ctx).Do()
	})
	if isMissingFile(err) {
		return nil
	}
	return err
}

type request func(context.Context, *storage.ObjectsService) error

// call checks the name, and runs a request under the time limit.
func (b *Bucket) call(ctx context.Context, name string, run request) error {
	if err := checkName(name); err != nil {
		return err
	}
	service, err := b.service()
	if err != nil {
		return fmt.Errorf("bucket %s: %w", b.name, err)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if err := run(ctx, service.Objects); err != nil {
		return fmt.Errorf("bucket %s: %w", b.name, err)
	}
	return nil
}

// alreadyExists takes either way of saying so: the precondition fails, or the
// account lacks the right to delete, which only an overwrite needs.
func alreadyExists(err error) bool {
	reply, ok := errors.AsType[*googleapi.Error](err)
	if !ok {
		return false
	}
	if reply.Code == http.StatusForbidden {
		return strings.Contains(reply.Message, "storage.objects.delete")
	}
	return reply.Code == http.StatusPreconditionFailed
}

// isMissingFile is false for a missing bucket, which has the same status.
// Otherwise a mistyped bucket name would make every Delete seem to work.
func isMissingFile(err error) bool {
	reply, ok := errors.AsType[*googleapi.Error](err)
	if !ok || reply.Code != http.StatusNotFound {
		return false
	}
	return !strings.Contains(reply.Body, "bucket does not exist")
}
