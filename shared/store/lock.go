package store

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// keyLocks queues the updates of one key within a process. It saves retries
// only: versions are what keep the data right.
var keyLocks = struct {
	sync.Mutex
	held map[lockName]*keyLock
}{held: map[lockName]*keyLock{}}

type lockName struct {
	store Store
	key   Key
}

type keyLock struct {
	turn  chan struct{}
	users int
}

// lockKeys takes the keys in one global order, so that it cannot deadlock.
func lockKeys(ctx context.Context, s Store, keys []Key) (unlock func(), err error) {
	keys = slices.Clone(keys)
	slices.SortFunc(keys, func(a, b Key) int {
		return cmp.Or(cmp.Compare(a.Collection.Name, b.Collection.Name), cmp.Compare(a.ID, b.ID))
	})
	keys = slices.Compact(keys)

	locks := make([]*keyLock, len(keys))
	keyLocks.Lock()
	for i, key := range keys {
		name := lockName{s, key}
		locks[i] = keyLocks.held[name]
		if locks[i] == nil {
			locks[i] = &keyLock{turn: make(chan struct{}, 1)}
			keyLocks.held[name] = locks[i]
		}
		locks[i].users++
	}
	keyLocks.Unlock()

	taken := 0
	unlock = func() {
		keyLocks.Lock()
		defer keyLocks.Unlock()
		for i, lock := range locks {
			if i < taken {
				<-lock.turn
			}
			lock.users--
			if lock.users == 0 {
				delete(keyLocks.held, lockName{s, keys[i]})
			}
		}
	}
	for _, lock := range locks {
		select {
		case lock.turn <- struct{}{}:
			taken++
		case <-ctx.Done():
			unlock()
			return nil, ctx.Err()
		}
	}
	return unlock, nil
}
