package blob

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// Folder is a Store on the local disk, which only its owner can read. Several
// processes may share it. It does not keep content types.
//
// Files lie side by side under their URL-escaped names: "a/b" is "a%2Fb". As in
// a bucket, "a" and "a/b" can then both exist, and Delete leaves no empty
// folder. Most disks limit the escaped name to 255 bytes.
type Folder struct {
	path string
}

// drafts is the subfolder for files that are still being written. No stored
// file can clash with it, because no name starts with a dot.
const drafts = ".drafts"

// NewFolder returns the store at a path, which the first Put creates.
func NewFolder(path string) *Folder {
	return &Folder{path: path}
}

// Put implements Store. It writes a draft, and gives it the name once it is whole.
func (f *Folder) Put(ctx context.Context, name, _ string, data []byte) error {
	if err := checkCall(ctx, name); err != nil {
		return err
	}
	if err := makeFolder(filepath.Join(f.path, drafts)); err != nil {
		return err
	}
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return err
	}
	defer root.Close()

	draft := path.Join(drafts, draftPrefix(name)+rand.Text())
	// If the draft stays, Delete removes it.
	defer func() { _ = root.Remove(draft) }()
	if err := writeFile(root, draft, data); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces a file.
	err = root.Link(draft, url.PathEscape(name))
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(f.path)
}

// Open implements Store.
func (f *Folder) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if err := checkCall(ctx, name); err != nil {
		return nil, err
	}
	file, err := os.OpenInRoot(f.path, url.PathEscape(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Delete implements Store. It also removes what a killed Put of the name left.
func (f *Folder) Delete(ctx context.Context, name string) error {
	if err := checkCall(ctx, name); err != nil {
		return err
	}
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return unlessMissing(err)
	}
	defer root.Close()

	if err := removeDrafts(root, name); err != nil {
		return err
	}
	err = root.Remove(url.PathEscape(name))
	if unlessMissing(err) != nil {
		return err
	}
	return syncFolder(f.path)
}

func checkCall(ctx context.Context, name string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return checkName(name)
}

// draftPrefix starts the file name of every draft of a name.
func draftPrefix(name string) string {
	return fmt.Sprintf("%x.", sha256.Sum256([]byte(name)))
}

func removeDrafts(root *os.Root, name string) error {
	entries, err := fs.ReadDir(root.FS(), drafts)
	if err != nil {
		return unlessMissing(err)
	}
	prefix := draftPrefix(name)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		err := root.Remove(path.Join(drafts, entry.Name()))
		if unlessMissing(err) != nil {
			return err
		}
	}
	return syncFolder(filepath.Join(root.Name(), drafts))
}

// writeFile returns once the data is on the disk.
func writeFile(root *os.Root, name string, data []byte) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}

// makeFolder is os.MkdirAll, but what it creates survives a power cut.
func makeFolder(folder string) error {
	_, err := os.Stat(folder)
	parent := filepath.Dir(folder)
	if !errors.Is(err, fs.ErrNotExist) || parent == folder {
		return err
	}
	if err := makeFolder(parent); err != nil {
		return err
	}
	err = os.Mkdir(folder, 0o700)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncFolder(parent)
}

// syncFolder returns once the folder's list of files is on the disk.
func syncFolder(folder string) error {
	if runtime.GOOS == "windows" {
		return nil // Windows cannot sync a folder.
	}
	file, err := os.Open(folder)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
