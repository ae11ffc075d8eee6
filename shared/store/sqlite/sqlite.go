// Package sqlite keeps documents in one SQLite file, for local runs.
//
// A commit is on disk before it is acknowledged, and any number of processes
// may share the file. Within a process one goroutine writes, and commits that
// arrive together share one transaction and one sync.
package sqlite

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"example.com/comptoir/shared/store"
)

const (
	busyTimeout = 10 * time.Second
	// maxReaders bounds the connections that serve queries.
	maxReaders = 3
	// A reader's cache is small because every commit empties it.
	readerCacheKiB = 256
	workerCacheKiB = 1000
	// checkpointPages is the length of the log, 32 MB, from which it is copied back.
	checkpointPages = 8000
)

var errClosed = errors.New("the store is closed")

// Store implements store.Store.
type Store struct {
	path    string
	tables  map[*store.Collection]table
	indexes []index
	// written says that this process has committed since it last caught up, and
	// pause fires when it has not for a while.
	written atomic.Bool
	pause   *time.Timer

	// readers holds the idle connections, and nil for each that is not open yet.
	readers chan *conn
	jobs    chan *job
	closing chan struct{}
	close   func() error
}

// Open opens or creates the file at path, and gives it the tables, columns and
// indexes that the collections declare.
func Open(path string, collections ...*store.Collection) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("create the store's folder: %w", err)
	}
	// As durable as fsync, less the file's timestamps. Where it is lacking, fsync stays.
	_, _ = sqlite.Fdatasync(true)
	s := &Store{
		path: path, tables: map[*store.Collection]table{},
		readers: make(chan *conn, maxReaders), jobs: make(chan *job, maxBatch), closing: make(chan struct{}),
	}
	for range maxReaders {
		s.readers <- nil
	}
	for _, c := range collections {
		s.tables[c] = tableOf(c)
		for _, declared := range c.Indexes() {
			s.indexes = append(s.indexes, index{c, declared})
		}
	}
	writer, err := s.openWriter(collections)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	var writing sync.WaitGroup
	writing.Go(func() { s.work(writer) })
	s.pause = time.AfterFunc(math.MaxInt64, s.catchUpAll)
	s.close = sync.OnceValue(func() (err error) {
		s.pause.Stop()
		s.catchUpAll()
		close(s.closing)
		writing.Wait()
		for range maxReaders {
			if reader := <-s.readers; reader != nil {
				err = errors.Join(err, reader.close())
			}
		}
		return errors.Join(err, writer.close())
	})
	return s, nil
}

// openWriter tries again while the file is busy: switching a new one to WAL does
// not wait for the busy timeout, and processes may start together.
func (s *Store) openWriter(collections []*store.Collection) (*conn, error) {
	deadline := time.Now().Add(busyTimeout)
	for {
		c, err := s.connectWriter(collections)
		failure, fromSQLite := errors.AsType[*sqlite.Error](err)
		busy := fromSQLite && failure.Code()&0xff == sqlite3.SQLITE_BUSY
		if !busy || time.Now().After(deadline) {
			return c, err
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (s *Store) connectWriter(collections []*store.Collection) (*conn, error) {
	c, err := connect(s.source(workerCacheKiB))
	if err != nil {
		return nil, err
	}
	_, err = c.exec("PRAGMA journal_mode = WAL")
	if err == nil {
		err = c.transact("BEGIN IMMEDIATE", func() error { return s.layOut(c, collections) })
	}
	if err != nil {
		_ = c.close()
		return nil, err
	}
	return c, nil
}

func (s *Store) source(cacheKiB int) string {
	pragmas := url.Values{"_pragma": {
		fmt.Sprintf("busy_timeout(%d)", busyTimeout.Milliseconds()), fmt.Sprintf("cache_size(-%d)", cacheKiB),
		"synchronous(FULL)", "fullfsync(ON)", "temp_store(MEMORY)",
		fmt.Sprintf("wal_autocheckpoint(%d)", checkpointPages),
	}}
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.path), "/"), RawQuery: pragmas.Encode()}
	return file.String()
}

// Close implements store.Store.
func (s *Store) Close() error { return s.close() }
