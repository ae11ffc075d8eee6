package desk

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"net/http"

	"example.com/comptoir/shared/identity"
)

// draftCookie holds a random secret until the browser closes.
const draftCookie = "comptoir_draft"

// draftSecret returns the key with which form.js encrypts what is being typed, which
// is not screened yet. It is another for each person and each run of the browser, and
// no script can work it out. So a draft that a browser leaves on its disk, or keeps
// for the next person, cannot be read.
func draftSecret(w http.ResponseWriter, r *http.Request) string {
	cookie, err := r.Cookie(draftCookie)
	if err != nil {
		cookie = &http.Cookie{
			Name:     draftCookie,
			Value:    rand.Text(),
			Path:     "/expenses",
			HttpOnly: true,
			Secure:   r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
			SameSite: http.SameSiteLaxMode,
		}
		http.SetCookie(w, cookie)
	}
	digest := hmac.New(sha256.New, []byte(cookie.Value))
	digest.Write([]byte(identity.Caller(r.Context())))
	return base64.RawURLEncoding.EncodeToString(digest.Sum(nil))
}
