package blob

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// modes returns the permissions of everything in a folder, by relative path.
func modes(t *testing.T, folder string) map[string]fs.FileMode {
	t.Helper()
	found := map[string]fs.FileMode{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		found[name] = info.Mode().Perm()
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestFirstPutCreatesAPrivateFolder(t *testing.T) {
	path := filepath.Join(t.TempDir(), "files")
	store := NewFolder(path)
	wantMissing(t, store, "a/b")
	remove(t, store, "a/b")
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("before any Put, Stat = %v", err)
	}

	put(t, store, "a/b", []byte("first"))
	put(t, store, "a/b", []byte("second"))
	want := map[string]fs.FileMode{".": 0o700, drafts: 0o700, "a%2Fb": 0o600}
	if diff := cmp.Diff(want, modes(t, path)); diff != "" {
		t.Error(diff)
	}
}

func TestDeleteRemovesWhatAKilledPutLeft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "files")
	store := NewFolder(path)
	put(t, store, "kept", nil)
	ours := drafts + "/" + draftPrefix("a/b")
	another := drafts + "/" + draftPrefix("a/bc") + "1"
	for _, draft := range []string{ours + "1", ours + "2", another} {
		if err := os.WriteFile(filepath.Join(path, draft), []byte("hal"), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	wantMissing(t, store, "a/b")
	remove(t, store, "a/b")
	want := map[string]fs.FileMode{".": 0o700, drafts: 0o700, "kept": 0o600, another: 0o600}
	if diff := cmp.Diff(want, modes(t, path)); diff != "" {
		t.Error(diff)
	}
}

func TestSymbolicLinkDoesNotLeadOutOfTheFolder(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "outside")
	if err := os.WriteFile(outside, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	path := t.TempDir()
	if err := os.Symlink(outside, filepath.Join(path, "link")); err != nil {
		t.Fatal(err)
	}
	if _, err := NewFolder(path).Open(t.Context(), "link"); err == nil {
		t.Error("Open followed the link")
	}
}
