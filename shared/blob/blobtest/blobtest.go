// Package blobtest runs a Cloud Storage emulator for tests.
package blobtest

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/comptoir/shared/testenv"
)

// Emulator runs fake-gcs-server on loopback until the test ends, with one empty
// bucket. It returns the URL for blob.NewBucket or STORAGE_EMULATOR_HOST.
func Emulator(t testing.TB, bucket string) (url string) {
	t.Helper()
	program := testenv.NeedProgram(t, "fake-gcs-server")
	// The emulator makes a bucket of each folder that it finds here.
	seed := t.TempDir()
	if err := os.Mkdir(filepath.Join(seed, bucket), 0o700); err != nil {
		t.Fatal(err)
	}
	port := testenv.FreePort(t)
	output := &testenv.Buffer{}
	server := exec.CommandContext(t.Context(), program,
		"-scheme=http", "-host=127.0.0.1", "-port="+port,
		"-backend=memory", "-data="+seed, "-log-level=error")
	server.Env = []string{} // It would read its own settings from ours.
	server.Stderr = output
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })

	url = "http://127.0.0.1:" + port
	deadline := time.Now().Add(time.Minute)
	for !answers(url + "/storage/v1/b/" + bucket) {
		if time.Now().After(deadline) {
			t.Fatalf("fake-gcs-server did not start:\n%s", output)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return url
}

func answers(url string) bool {
	response, err := http.Get(url)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}
