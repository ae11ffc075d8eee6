package blob

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"testing"

	"example.com/comptoir/shared/blob/blobtest"
)

// bucketThatAnswers gives the replies that the emulator cannot: it has no accounts.
func bucketThatAnswers(t *testing.T, status int, message string) *Bucket {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.WriteHeader(status)
		fmt.Fprintf(w, `{"error": {"code": %d, "message": %q}}`, status, message)
	}))
	t.Cleanup(server.Close)
	return NewBucket("files", server.URL)
}

func TestPutTellsAnExistingFileFromAMissingRight(t *testing.T) {
	for right, wantStored := range map[string]bool{
		"storage.objects.delete": true,
		"storage.objects.create": false,
	} {
		message := "Caller does not have " + right + " access to the Google Cloud Storage object."
		bucket := bucketThatAnswers(t, http.StatusForbidden, message)
		err := bucket.Put(t.Context(), "a", "text/plain", nil)
		if (err == nil) != wantStored {
			t.Errorf("without %s, Put = %v", right, err)
		}
	}
}

func TestFailureIsNotAMissingFile(t *testing.T) {
	for status, message := range map[int]string{
		http.StatusNotFound:  "The specified bucket does not exist.",
		http.StatusForbidden: "Caller does not have storage.objects.delete access.",
	} {
		bucket := bucketThatAnswers(t, status, message)
		if _, err := bucket.Open(t.Context(), "a"); err == nil || errors.Is(err, ErrNotFound) {
			t.Errorf("%s: Open = %v", message, err)
		}
		if bucket.Delete(t.Context(), "a") == nil {
			t.Errorf("%s: Delete passed", message)
		}
	}
}

func TestBucketKeepsTheContentType(t *testing.T) {
	bucket := NewBucket("files", blobtest.Emulator(t, "files"))
	put(t, bucket, "a", []byte("plain words"))
	service, err := bucket.service()
	if err != nil {
		t.Fatal(err)
	}
	object, err := service.Objects.Get("files", "a").Do()
	if err != nil {
		t.Fatal(err)
	}
	if object.ContentType != "application/pdf" {
		t.Errorf("content type = %q", object.ContentType)
	}
}

func TestSmallPutAllocatesNoUploadBuffer(t *testing.T) {
	bucket := bucketThatAnswers(t, http.StatusOK, "")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	put(t, bucket, "a", []byte("small"))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}
