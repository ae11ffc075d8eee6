package blob

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/comptoir/shared/blob/blobtest"
)

func eachStore(t *testing.T, test func(*testing.T, Store)) {
	t.Run("folder", func(t *testing.T) {
		test(t, NewFolder(filepath.Join(t.TempDir(), "data", "files")))
	})
	t.Run("bucket", func(t *testing.T) {
		test(t, NewBucket("files", blobtest.Emulator(t, "files")))
	})
}

func put(t *testing.T, store Store, name string, data []byte) {
	t.Helper()
	if err := store.Put(t.Context(), name, "application/pdf", data); err != nil {
		t.Errorf("Put(%q): %v", name, err)
	}
}

func read(t *testing.T, store Store, name string) []byte {
	t.Helper()
	file, err := store.Open(t.Context(), name)
	if err != nil {
		t.Errorf("Open(%q): %v", name, err)
		return nil
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err != nil {
		t.Errorf("read %q: %v", name, err)
	}
	return data
}

func remove(t *testing.T, store Store, name string) {
	t.Helper()
	if err := store.Delete(t.Context(), name); err != nil {
		t.Errorf("Delete(%q): %v", name, err)
	}
}

func wantMissing(t *testing.T, store Store, name string) {
	t.Helper()
	if _, err := store.Open(t.Context(), name); !errors.Is(err, ErrNotFound) {
		t.Errorf("Open(%q) = %v, want ErrNotFound", name, err)
	}
}

func TestEachNameIsItsOwnFile(t *testing.T) {
	names := []string{"a", "a/b", "a/b/c.pdf", "a%2Fb", "reçu de l'hôtel #2?.pdf", "a+b", "a b"}
	eachStore(t, func(t *testing.T, store Store) {
		for _, name := range names {
			put(t, store, name, []byte(name))
		}
		for _, name := range names {
			if got := read(t, store, name); string(got) != name {
				t.Errorf("%q holds %q", name, got)
			}
			remove(t, store, name)
			wantMissing(t, store, name)
		}
	})
}

func TestEmptyAndLargeFilesComeBackWhole(t *testing.T) {
	large := make([]byte, 10<<20)
	_, _ = rand.Read(large)
	eachStore(t, func(t *testing.T, store Store) {
		for name, data := range map[string][]byte{"empty": nil, "large": large} {
			put(t, store, name, data)
			if got := read(t, store, name); !bytes.Equal(got, data) {
				t.Errorf("%s came back changed, with %d bytes", name, len(got))
			}
		}
	})
}

func TestFileStaysAsItIsUntilDeleted(t *testing.T) {
	eachStore(t, func(t *testing.T, store Store) {
		put(t, store, "a/b", []byte("first"))
		put(t, store, "a/b", []byte("second"))
		if got := read(t, store, "a/b"); string(got) != "first" {
			t.Errorf("after a second Put: %q", got)
		}
		remove(t, store, "a/b")
		put(t, store, "a/b", []byte("third"))
		if got := read(t, store, "a/b"); string(got) != "third" {
			t.Errorf("after Delete and Put: %q", got)
		}
	})
}

func TestRacingPutsAllSeeOneWholeFile(t *testing.T) {
	const size = 256 << 10
	eachStore(t, func(t *testing.T, store Store) {
		seen := make([][]byte, 16)
		var writers sync.WaitGroup
		for i := range seen {
			writers.Go(func() {
				put(t, store, "a/b", bytes.Repeat([]byte{byte(i)}, size))
				seen[i] = read(t, store, "a/b")
			})
		}
		writers.Wait()
		winner := read(t, store, "a/b")
		if len(winner) != size || bytes.Count(winner, winner[:1]) != size {
			t.Fatal("the file is not what any one writer put")
		}
		for i, data := range seen {
			if !bytes.Equal(data, winner) {
				t.Errorf("writer %d read another file", i)
			}
		}
	})
}

func TestMissingFiles(t *testing.T) {
	eachStore(t, func(t *testing.T, store Store) {
		wantMissing(t, store, "a")
		remove(t, store, "a")

		put(t, store, "a/b", []byte("kept"))
		wantMissing(t, store, "a")
		remove(t, store, "a")
		if got := read(t, store, "a/b"); string(got) != "kept" {
			t.Errorf("a/b holds %q", got)
		}
	})
}

func TestBadNamesAreRefused(t *testing.T) {
	names := []string{
		"", ".", "..", "../a", "a/../b", "/a", "a/", "a//b", ".drafts",
		"a\nb", "a\x00b", "a\xff", strings.Repeat("a", maxNameBytes+1),
	}
	eachStore(t, func(t *testing.T, store Store) {
		for _, name := range names {
			if store.Put(t.Context(), name, "text/plain", nil) == nil {
				t.Errorf("Put(%q) passed", name)
			}
			if _, err := store.Open(t.Context(), name); err == nil || errors.Is(err, ErrNotFound) {
				t.Errorf("Open(%q) = %v", name, err)
			}
			if store.Delete(t.Context(), name) == nil {
				t.Errorf("Delete(%q) passed", name)
			}
		}
	})
}

func TestCanceledPutStoresNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, store Store) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if err := store.Put(ctx, "a", "text/plain", nil); !errors.Is(err, context.Canceled) {
			t.Errorf("Put = %v", err)
		}
		wantMissing(t, store, "a")
	})
}
