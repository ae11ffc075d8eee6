package blob

import (
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

// TypeOf returns the media type that a file's first bytes show, without
// parameters. It is "application/octet-stream" for unknown content. It does not
// check that the rest of the file is sound.
func TypeOf(data []byte) string {
	detected := mimetype.Detect(data)
	if detected.Is("image/apng") {
		return "image/png" // Any PNG reader shows an animated one's first image.
	}
	bare, _, _ := strings.Cut(detected.String(), ";")
	return bare
}
