package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/comptoir/shared/settings"
	"example.com/comptoir/shared/testenv"
)

const phoneWidth, desktopWidth = 360, 1280

// chromium is one headless browser, and the source of axe.
type chromium struct {
	ctx context.Context
	axe string
}

func startChromium(t *testing.T) *chromium {
	program := testenv.NeedProgram(t, "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	axe, err := os.ReadFile(filepath.Join(testenv.Root(), "scripts/browser/node_modules/axe-core/axe.min.js"))
	if err != nil {
		testenv.Missing(t, "npm ci in scripts/browser")
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// Back then loads the page anew and refills its forms, as it does once a browser has dropped its copy.
		chromedp.Flag("disable-back-forward-cache", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(ctx)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return &chromium{ctx, string(axe)}
}

// tab is a page with cookies of its own, on a dev server of its own.
type tab struct {
	t   *testing.T
	ctx context.Context
	axe string
	URL string
}

// open fails the test if a script throws or a page breaks its security policy.
func (c *chromium) open(t *testing.T, env settings.Env) *tab {
	dev, _, _ := newMachine(t, env).dev()
	var (
		mu       sync.Mutex
		problems []string
	)
	ctx, closeTab := chromedp.NewContext(c.ctx, chromedp.WithNewBrowserContext(), chromedp.WithListener(func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			problems = append(problems, fmt.Sprint(event.ExceptionDetails.Text, event.ExceptionDetails.Exception))
		case *log.EventEntryAdded:
			if event.Entry.Source == "security" {
				problems = append(problems, event.Entry.Text)
			}
		}
	}))
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	t.Cleanup(func() {
		closeTab()
		cancel()
		mu.Lock()
		defer mu.Unlock()
		if len(problems) > 0 {
			t.Errorf("the browser reported: %q", problems)
		}
	})
	b := &tab{t, ctx, c.axe, dev.URL}
	b.resemble(desktopWidth, "light")
	return b
}

type browserStep = chromedp.Action[chromedp.Void]

func (b *tab) do(steps ...browserStep) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// leadsTo takes steps that load a page with the given status.
func (b *tab) leadsTo(status int64, steps ...browserStep) {
	b.t.Helper()
	response, err := chromedp.RunResponse(b.ctx, steps...)
	if err != nil {
		b.t.Fatal(err)
	}
	if response.Status != status {
		b.t.Fatalf("%s: status %d, want %d\n%s", response.URL, response.Status, status, b.text("body"))
	}
}

func (b *tab) visit(path string) { b.t.Helper(); b.leadsTo(200, chromedp.Navigate(b.URL+path)) }

func (b *tab) follow(selector string) { b.t.Helper(); b.leadsTo(200, clickOn(selector)) }

func (b *tab) reload() { b.t.Helper(); b.do(chromedp.Reload()) }

// goBack goes back in the history, and gives the browser time to refill the page's forms.
func (b *tab) goBack(pages int) {
	b.t.Helper()
	for range pages {
		b.do(chromedp.NavigateBack())
	}
	b.do(chromedp.Sleep(300 * time.Millisecond))
}

func (b *tab) disableScript() {
	b.t.Helper()
	disabled := emulation.SetScriptExecutionDisabledParams{Value: true}
	if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, disabled); err != nil {
		b.t.Fatal(err)
	}
}

// pressEnter sends the key's character too, as a keyboard does. With a modifier,
// chromedp.KeyEvent leaves it out, and the browser then never sends a form by itself.
func (b *tab) pressEnter(modifiers kb.Modifier) {
	b.t.Helper()
	down := input.DispatchKeyEventParams{Type: kb.KeyDown, Key: "Enter", Code: "Enter", WindowsVirtualKeyCode: 13}
	down.Modifiers = int64(modifiers)
	up := down
	up.Type = kb.KeyUp
	down.Text = "\r"
	for _, event := range []input.DispatchKeyEventParams{down, up} {
		if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, event); err != nil {
			b.t.Fatal(err)
		}
	}
}

func clickOn(selector string) browserStep { return chromedp.Click(chromedp.CSS(selector)) }

// fill replaces what a field holds, by typing.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	empty := fmt.Sprintf(`document.querySelector(%q).value = ""`, selector)
	b.do(chromedp.Evaluate[chromedp.Void](empty), chromedp.SendKeys(chromedp.CSS(selector), text))
}

func evaluateIn[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

// text returns the text or the value of every element that matches.
func (b *tab) text(selector string) string {
	b.t.Helper()
	const script = `[...document.querySelectorAll(%q)].map(e => e.value || e.textContent).join("\n")`
	return evaluateIn[string](b, fmt.Sprintf(script, selector))
}

func (b *tab) shows(selector string, texts ...string) {
	b.t.Helper()
	shown := b.text(selector)
	for _, text := range texts {
		if !strings.Contains(shown, text) {
			b.t.Errorf("%s does not show %q, but:\n%s", selector, text, strings.Join(strings.Fields(shown), " "))
		}
	}
}

func (b *tab) holds(expression string) {
	b.t.Helper()
	if !evaluateIn[bool](b, expression) {
		b.t.Errorf("at %s, this is false: %s", evaluateIn[string](b, "location.href"), expression)
	}
}

func (b *tab) resemble(width int64, scheme string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, 900))
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}}); err != nil {
		b.t.Fatal(err)
	}
}

// audit checks the page as a dark phone and as a light desktop: axe finds
// nothing, however minor, and nothing scrolls sideways.
func (b *tab) audit() {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](b.axe))
	for _, screen := range []struct {
		width  int64
		scheme string
	}{{phoneWidth, "dark"}, {desktopWidth, "light"}} {
		b.resemble(screen.width, screen.scheme)
		findings := evaluateIn[[]string](b, `axe.run({preload: false, resultTypes: ["violations"]})
			.then(result => result.violations.flatMap(
				v => v.nodes.map(node => [location.pathname, v.impact, v.id, node.html, node.failureSummary].join(" | "))))`)
		for _, finding := range findings {
			b.t.Errorf("axe, on %v: %s", screen, finding)
		}
		b.holds(`document.documentElement.scrollWidth <= innerWidth`)
	}
}
