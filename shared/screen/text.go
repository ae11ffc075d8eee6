package screen

import (
	"log/slog"
	"strings"
)

const (
	markerPrefix = "[REDACTED "
	cardMarker   = markerPrefix + "CREDIT CARD]"
)

// Text is a string that has been screened: it is valid UTF-8 and holds no
// recognised personal number or secret, and no control character but newline and tab.
// It may still hold an injection; the [Report] says so. The zero Text is empty.
type Text struct{ s string }

// String returns the screened text.
func (t Text) String() string { return t.s }

// MarshalText stores a Text as a plain string.
func (t Text) MarshalText() ([]byte, error) { return []byte(t.s), nil }

// UnmarshalText reads a stored Text back. It trusts its input, so a request
// must never be decoded into a Text.
func (t *Text) UnmarshalText(stored []byte) error {
	t.s = string(stored)
	return nil
}

// LogValue logs a Text as a plain string.
func (t Text) LogValue() slog.Value { return slog.StringValue(t.s) }

// Empty reports whether the text has no characters.
func (t Text) Empty() bool { return t.s == "" }

// HasMarker reports whether the text holds a "[REDACTED ...]" marker, whether
// the screen or the sender wrote it.
func (t Text) HasMarker() bool {
	_, rest, found := strings.Cut(t.s, markerPrefix)
	return found && strings.Contains(rest, "]")
}

// Truncate returns at most maxRunes characters, the last of them an ellipsis
// when anything was cut.
func (t Text) Truncate(maxRunes int) Text {
	if maxRunes <= 0 {
		return Text{}
	}
	count, cut := 0, 0
	for offset := range t.s {
		if count == maxRunes {
			return Text{t.s[:cut] + "…"}
		}
		count, cut = count+1, offset
	}
	return t
}
