package people_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/comptoir/shared/people"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

const (
	alice = "alice@example.com"
	carol = "carol@example.com"
)

func directory(t testing.TB) *people.Directory {
	d := &people.Directory{}
	for person, names := range map[string][]string{
		alice: {"Alice Martin", "E-1042"}, "amd@example.com": {"Alice Martin Dupont"}, "bob@example.com": {"Bob Stone"},
		"ap+1@example.com": nil, "ap+2@example.com": nil, "josé@example.com": nil,
	} {
		for _, name := range append(names, person) {
			if err := d.Add(person, name); err != nil {
				t.Fatal(err)
			}
		}
	}
	return d
}

func TestEverySpellingOfAPersonIsThatPerson(t *testing.T) {
	d := directory(t)
	for person, spellings := range map[string][]string{
		carol: {
			" Carol@EXAMPLE.com", "carol@example.com/Finance", `CORP\carol@example.com`, "«carol@example.com»", "carol @example.com",
			"carol @ example.com", "саrоl@example.com", "CΑRΟL@EXΑMPLE.CΟM", "ｃarol\u200b＠example.com", "cárol@example.com",
			"carol+x@example.com", "carol@example.com.", "carol@example.com-2", "carol@example.com.7", "carol@example.com9",
			"mailto:carol@example.com?subject=x", "Carol <carol@example.com>", "'carol@example.com'", "owner=carol@example.com|x",
			"carol@example.com <carol+2@example.com>", "_carol@example.com_",
		},
		alice:              {"alice martin", "Martin, Alice", "Alice Martin (E-1042)", "E1042", "AliceMartin", "Аlice Mаrtin", "E-1042 / MARTIN Alice"},
		"amd@example.com":  {"Dupont, Alice Martin"},
		"ap+1@example.com": {"AP+1@example.com", "ap+1@example.com/x"},
		"josé@example.com": {"josé@example.com (José)", "jose@example.com"},
		"r&d@example.com":  {"R&D@example.com"},
		"bob @ sales":      {"Bob @ Sales"},
		"иван петров":      {"Иван Петров"},
	} {
		for _, text := range spellings {
			if got := d.Identify(text); got.Person != person || got.Unclear || !d.Mentions(text, person) {
				t.Errorf("%q is %+v, want %s", text, got, person)
			}
		}
	}
}

func TestATextThatMayNameSomeoneMentionsThemAndIsNeverPlainlyAnothers(t *testing.T) {
	d := directory(t)
	for person, texts := range map[string][]string{
		carol: {"carol@example.com dave@example.com <x@example.com>", "cꭺrol@example.com", "ᴄarol@example.com", "CAROL@EXAMPLE.COΜ",
			"carol@@example.com", "Finance @ carol@example.com",
		},
		alice: {"Mme Alice Martin", "Alice Martin - Finance", "E-1042/7", "Alice Martin and Bob Stone", "ᴀlice Martin", "Alice Martin, Bob Stone"},
	} {
		for _, text := range texts {
			if got := d.Identify(text); !got.Unclear || got.Person == person || !d.Mentions(text, person) {
				t.Errorf("%q is %+v, and mentions %s: %t", text, got, person, d.Mentions(text, person))
			}
		}
	}
	for _, text := range []string{"carol at example dot com", "carol@example. com", "ca rol@example.com", "carol@example.com.finance"} {
		if !d.Mentions(text, carol) {
			t.Errorf("%q does not mention Carol", text)
		}
	}
	if !d.Mentions("Alice Martin <x@example.com>", alice) {
		t.Error("a name beside another's address is not a mention")
	}
}

func TestOtherPeopleStayOtherPeople(t *testing.T) {
	d := directory(t)
	for person, texts := range map[string][]string{
		carol:              {"mary.carol@example.com", "caroline@example.com", "c.arol@example.com", "carol@example.org", "Carol", ""},
		alice:              {"Alice", "Paul Martin", "E-10420", "Alice Martin Dupont"},
		"ap+1@example.com": {"ap+2@example.com"},
	} {
		for _, text := range texts {
			if d.Mentions(text, person) || d.Key(d.Identify(text).Person) == d.Key(person) {
				t.Errorf("%q is taken for %s", text, person)
			}
		}
	}
}

func TestARespellingGrantsNothing(t *testing.T) {
	roles := people.Roles{Directory: directory(t), Reviewers: []string{carol, alice}, Open: true}
	for person, want := range map[string]bool{
		"CAROL@example.com": true, "e-1042": true, "carol+x@example.com": false, "саrоl@example.com": false, "Martin, Alice": false, "": false,
	} {
		if roles.IsReviewer(person) != want {
			t.Errorf("%q is a reviewer: %t", person, !want)
		}
	}
}

func TestNoDecorationFreesAnAddress(t *testing.T) {
	d := directory(t)
	separators := rapid.SampledFrom(strings.Split(` /\|:;,()[]{}<>«»“”"*#!?=~`, ""))
	words := rapid.StringMatching(`[A-Za-z0-9]{0,8}`)
	rapid.Check(t, func(t *rapid.T) {
		before := words.Draw(t, "word before") + separators.Draw(t, "before")
		after := separators.Draw(t, "after") + words.Draw(t, "word after")
		if got := d.Identify(before + carol + after); got.Person != carol {
			t.Fatalf("%q is %+v", before+carol+after, got)
		}
	})
}
