package store

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"example.com/comptoir/shared/fault"
)

// upgradeBatch is how many documents an upgrade reads at a time.
const upgradeBatch = 100

// Upgrade says how to rewrite one collection's outdated documents.
type Upgrade struct {
	collection *Collection
	// check returns an error for a document that cannot be read.
	check   func(Doc) error
	rewrite func(context.Context, *Tx, []Doc) error
}

// NewUpgrade returns the upgrade of a collection. rewrite is given some outdated
// documents, decoded, and must Put each of them. It may read and write other
// documents in the same commit. Like any change in an Update, it may be repeated.
func NewUpgrade[T any](c *Collection, decode Decoder[T], rewrite func(context.Context, *Tx, []*T) error) Upgrade {
	check := func(doc Doc) error {
		_, err := decode(doc)
		return err
	}
	rewriteDocs := func(ctx context.Context, tx *Tx, docs []Doc) error {
		var items []*T
		for _, listed := range docs {
			doc, found := tx.Doc(listed.Key)
			if !found || !doc.Outdated() {
				continue // Another process got there first.
			}
			item, err := decode(doc)
			if err != nil {
				return err
			}
			items = append(items, item)
		}
		return rewrite(ctx, tx, items)
	}
	return Upgrade{collection: c, check: check, rewrite: rewriteDocs}
}

// NewPlainUpgrade is NewUpgrade for a collection whose decoder does all the work, so
// that each document only has to be put back.
func NewPlainUpgrade[T any](c *Collection, decode Decoder[T], put func(*Tx, *T) error) Upgrade {
	return NewUpgrade(c, decode, func(_ context.Context, tx *Tx, items []*T) error {
		for _, item := range items {
			if err := put(tx, item); err != nil {
				return err
			}
		}
		return nil
	})
}

// Upgrader brings one database to this release's formats.
//
// It keeps no cursor: what is left to do is whatever a query for outdated
// documents finds. So it can stop at any moment and start again, any
// number can run beside each other and beside the functions, and it also finds
// what an earlier release writes after it has run.
type Upgrader struct {
	store    Store
	upgrades []Upgrade
	patience time.Duration

	// helping lets one caller of Ready upgrade at a time.
	helping chan struct{}
	// lastFound is what this process last found the store to be.
	lastFound atomic.Int32
}

const (
	foundNothingYet = iota
	foundReady
	foundOutdated
)

// FunctionPatience is the patience of an upgrader in a function. It is enough for a
// small store, and for the few documents that the last instances of an earlier
// release write during a rollout.
const FunctionPatience = 3 * time.Second

// NewUpgrader returns an upgrader whose Ready spends up to patience on the upgrade
// itself. With none, only Run changes anything.
func NewUpgrader(s Store, patience time.Duration, upgrades ...Upgrade) *Upgrader {
	return &Upgrader{store: s, upgrades: upgrades, patience: patience, helping: make(chan struct{}, 1)}
}

// Progress says how far an upgrade has come.
type Progress struct {
	// Upgraded counts the documents that are now in this release's format.
	Upgraded int
	// Unreadable has an error for each document that had to stay as it was.
	Unreadable []error
}

// Count returns how many documents are outdated.
func (u *Upgrader) Count(ctx context.Context) (int, error) {
	total := 0
	for _, upgrade := range u.upgrades {
		count, err := u.store.Count(ctx, upgrade.query(math.MaxInt32))
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}

// Run upgrades every outdated document that can be read. It calls report, unless
// that is nil, after each commit. What was done before an error stays done.
func (u *Upgrader) Run(ctx context.Context, report func(Progress)) (Progress, error) {
	var progress Progress
	for _, upgrade := range u.upgrades {
		for page, err := range Pages(ctx, u.store, upgrade.query(upgradeBatch)) {
			if err != nil {
				return progress, err
			}
			readable, unreadable := upgrade.sort(ctx, page)
			progress.Unreadable = append(progress.Unreadable, unreadable...)
			for _, docs := range Commits(readable) {
				err := Revise(ctx, u.store, docs, func(tx *Tx) error { return upgrade.rewrite(ctx, tx, docs) })
				if err != nil {
					return progress, err
				}
				progress.Upgraded += len(docs)
				if report != nil {
					report(progress)
				}
			}
		}
	}
	return progress, nil
}

// ErrUpgrading is the answer to whatever would be wrong while documents are outdated.
var ErrUpgrading = fault.New(fault.Unavailable,
	`the store holds data from an earlier release that is not upgraded yet; run "comptoir store upgrade", or try again once it has finished`)

// Ready returns nil if no readable document is outdated, and otherwise
// ErrUpgrading. Call it before any list or total: an outdated document may be
// missing from a query. It costs one query for each collection that has an upgrade.
func (u *Upgrader) Ready(ctx context.Context) error {
	finished, err := u.finished(ctx)
	if err != nil {
		return err
	}
	if !finished {
		err = u.help(ctx)
	}
	if err != nil {
		u.lastFound.Store(foundOutdated)
		return err
	}
	u.lastFound.Store(foundReady)
	return nil
}

// ReadyOnce is Ready for a path that cannot afford a query each time. Once the
// store has been found ready, it takes that to hold.
func (u *Upgrader) ReadyOnce(ctx context.Context) error {
	if u.FoundReady() {
		return nil
	}
	return u.Ready(ctx)
}

// FoundReady reports whether the store was ready when this process last looked.
func (u *Upgrader) FoundReady() bool { return u.lastFound.Load() == foundReady }

// ReadyIn is ReadyOnce within an update, for a new process's first request. The
// document under proof says that some process has found the store ready, and spares
// this one the query. If there is none yet and the store is ready, tx writes it.
//
// It never upgrades, since tx may hold the keys. After ErrUpgrading, call Ready.
func (u *Upgrader) ReadyIn(ctx context.Context, tx *Tx, proof Key) error {
	switch u.lastFound.Load() {
	case foundReady:
		return nil
	case foundOutdated:
		return ErrUpgrading
	}
	if err := tx.Read(ctx, proof); err != nil {
		return err
	}
	if _, proven := tx.Doc(proof); !proven {
		finished, err := u.finished(ctx)
		if err != nil {
			return err
		}
		if !finished {
			return ErrUpgrading
		}
		if err := tx.Put(proof, struct{}{}, nil); err != nil {
			return err
		}
	}
	u.lastFound.Store(foundReady)
	return nil
}

func (u *Upgrader) finished(ctx context.Context) (bool, error) {
	for _, upgrade := range u.upgrades {
		for page, err := range Pages(ctx, u.store, upgrade.query(upgradeBatch)) {
			if err != nil {
				return false, err
			}
			if readable, _ := upgrade.sort(ctx, page); len(readable) > 0 {
				return false, nil
			}
		}
	}
	return true, nil
}

// help upgrades for as long as the upgrader's patience lasts.
func (u *Upgrader) help(ctx context.Context) error {
	if u.patience == 0 {
		return ErrUpgrading
	}
	ctx, cancel := context.WithTimeout(ctx, u.patience)
	defer cancel()
	select {
	case u.helping <- struct{}{}:
		defer func() { <-u.helping }()
	case <-ctx.Done():
		return ErrUpgrading
	}
	_, err := u.Run(ctx, nil)
	if deadline, _ := ctx.Deadline(); err != nil && !time.Now().Before(deadline) {
		return ErrUpgrading
	}
	return err
}

func (u Upgrade) query(limit int) Query {
	return Query{Collection: u.collection, Outdated: true, Limit: limit}
}

// sort parts the documents that can be read from the errors of the others.
func (u Upgrade) sort(ctx context.Context, docs []Doc) (readable []Doc, unreadable []error) {
	for _, doc := range docs {
		if err := u.check(doc); err != nil {
			AlertUnreadable(ctx, doc.Key, err)
			unreadable = append(unreadable, err)
			continue
		}
		readable = append(readable, doc)
	}
	return readable, unreadable
}
