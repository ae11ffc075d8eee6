// Package blob keeps private files, in a local folder or a Cloud Storage bucket.
//
// A file never changes once it is stored, so a call that failed can be repeated.
//
// A name is a relative path with slashes, such as "receipts/2026/a1.pdf". It
// does not start with a dot, has no empty, "." or ".." part, and holds no
// control character. Every method returns an error for any other name.
package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"unicode"
)

// Store holds files by name. It is safe for concurrent use.
type Store interface {
	// Put stores a new file durably and whole, or not at all. Putting a name
	// that exists leaves that file as it is and is no error.
	Put(ctx context.Context, name, contentType string, data []byte) error
	// Open returns ErrNotFound if there is no such file.
	Open(ctx context.Context, name string) (io.ReadCloser, error)
	// Delete of a missing file is no error.
	Delete(ctx context.Context, name string) error
}

// ErrNotFound means that no file has the name.
var ErrNotFound = errors.New("no such file")

// maxNameBytes is Cloud Storage's limit.
const maxNameBytes = 1024

func checkName(name string) error {
	valid := fs.ValidPath(name) &&
		len(name) <= maxNameBytes &&
		!strings.HasPrefix(name, ".") &&
		!strings.ContainsFunc(name, unicode.IsControl)
	if !valid {
		return fmt.Errorf("%q is not a valid file name", name)
	}
	return nil
}
