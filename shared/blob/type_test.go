package blob

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func bigEndian(n int) []byte {
	return binary.BigEndian.AppendUint32(nil, uint32(n))
}

// animate adds the chunk that makes a PNG an animation of one frame.
func animate(still []byte) []byte {
	const headerEnd = 33
	chunk := slices.Concat([]byte("acTL"), bigEndian(1), bigEndian(0))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(chunk))
	return slices.Concat(still[:headerEnd], bigEndian(8), chunk, checksum, still[headerEnd:])
}

// withBrands returns the start of a HEIF or MP4 file, which names its formats.
func withBrands(major string, compatible ...string) []byte {
	box := "ftyp" + major + "\x00\x00\x00\x00" + strings.Join(compatible, "")
	return slices.Concat(bigEndian(4+len(box)), []byte(box), bigEndian(12), []byte("meta"), bigEndian(0))
}

func TestTypeOf(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 8, 8))
	var asJPEG, asPNG bytes.Buffer
	if err := jpeg.Encode(&asJPEG, picture, nil); err != nil {
		t.Fatal(err)
	}
	if err := png.Encode(&asPNG, picture); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name string
		data []byte
		want string
	}{
		{"JPEG", asJPEG.Bytes(), "image/jpeg"},
		{"PNG", asPNG.Bytes(), "image/png"},
		{"animated PNG", animate(asPNG.Bytes()), "image/png"},
		{"WebP", []byte("RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x00\x00\x00\x00\x00"), "image/webp"},
		{"iPhone HEIC", withBrands("heic", "mif1", "MiHE", "MiPr", "miaf", "MiHB", "heic"), "image/heic"},
		{"10-bit HEIC", withBrands("heix", "mif1", "heix"), "image/heic"},
		{"Android HEIC", withBrands("heic", "mif1", "heic"), "image/heic"},
		{"HEIF", withBrands("mif1", "mif1", "heic"), "image/heif"},
		{"video", withBrands("mp42", "isom", "mp42"), "video/mp4"},
		{"PDF", []byte("%PDF-1.7\n1 0 obj\n<<>>\nendobj\n%%EOF\n"), "application/pdf"},
		{"page", []byte("<!DOCTYPE html><html><p>Reçu</p></html>"), "text/html"},
		{"text", []byte("Déjeuner"), "text/plain"},
		{"unknown", []byte{1, 2, 3, 0, 5}, "application/octet-stream"},
	} {
		if got := TypeOf(test.data); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
