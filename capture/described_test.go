package capture_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/walk"
)

// Each part has a control and a change that should show in its description, though most leave its element alone.
const changingControls = `<!doctype html><title>Changes</title><link rel="icon" href="data:,"><style></style><h1>Changes</h1>
<button id="go" onclick="change()">Go</button>
<p><button>Same</button></p>
<p><button id="worded">Old words</button></p>
<p><button><span hidden id="unseen">Old hint</span>Unseen</button></p>
<p><button>Styled <b id="styled">away</b></button></p>
<p id="marked"><button>Marked parent</button></p>
<fieldset id="locked"><p><button>Locked</button></p></fieldset>
<div id="banner"><p><button>Landmark</button></p></div>
<p><span id="caption">Old caption</span><button aria-labelledby="caption"></button></p>
<p><button id="greyed">Greyed</button></p>
<p id="detached"><button><i title="Old title"></i></button></p>
<p id="shadowed"></p><p><button id="moved" title="Old place">Moved</button></p>
<p id="crowded"><button>Crowded</button></p>
<p><button id="twin">Twin</button></p>
<p><button class="chip">Chip</button></p><p id="chips"></p>
<p><button id="wired">Wired</button></p>
<div role="option" tabindex="0"><input type="checkbox" id="picked" hidden>Option</div>
<p><a href="next">Relative</a></p>
<form id="form"><input id="field" required aria-label="Field"></form><p><button form="form">Send</button></p>
<div role="dialog"><span id="question">Old question</span><button>Answer</button></div>
<p><span id="row">Old row</span><button>Edit</button></p><p>Other row<button>Edit</button></p>
<script>
async function change() {
	worded.firstChild.data = "New words";
	unseen.textContent = "New hint";
	document.styleSheets[0].insertRule("#styled { visibility: hidden }");
	document.styleSheets[0].insertRule("#greyed { opacity: .4; cursor: not-allowed }");
	marked.className = "active";
	locked.disabled = true;
	banner.role = "banner";
	caption.textContent = "New caption";
	crowded.prepend(Object.assign(document.createElement("button"), {hidden: true}));
	document.head.append(Object.assign(document.createElement("meta"), {id: "twin"}), Object.assign(document.createElement("base"), {href: "/deep/"}));
	chips.innerHTML = '<button class="chip">One</button><button class="chip">Two</button>';
	wired.addEventListener("click", print);
	picked.checked = true;
	field.value = "Filled";
	question.textContent = "New question";
	row.textContent = "New row";
	const [out, home, next, away] = [detached, detached.parentNode, detached.nextSibling, moved];
	out.remove();
	shadowed.attachShadow({mode: "open"}).append(away);
	// Once the observers have run, they no longer follow what was taken out.
	await 0;
	out.querySelector("i").title = "New title";
	away.title = "New place";
	home.insertBefore(out, next);
}
if (location.search) change();
</script>`

func TestAControlIsDescribedAfterAChangeAsAfterALoad(t *testing.T) {
	t.Parallel()
	a := newApp(t, map[string]string{"/": changingControls})
	screens := func(query string) (first, last []walk.Control) {
		rec, err := walk.Read(recordWalk(t, a.URL+"/"+query, func(s *capture.WalkSettings, _ *capture.WalkOptions) { s.MaxActions = 1 }))
		if err != nil {
			t.Fatal(err)
		}
		controls := func(view int) (all []walk.Control) {
			for _, c := range rec.ControlsOf(int32(view)) {
				all = append(all, *c)
				all[len(all)-1].ID = 0
			}
			return all
		}
		return controls(0), controls(len(rec.Views) - 1)
	}
	before, changed := screens("")
	loaded, _ := screens("?changed")
	if diff := cmp.Diff(loaded, changed); diff != "" || len(loaded) != len(before)+2 {
		t.Errorf("%d controls became %d (-after a load +after the change):\n%s", len(before), len(changed), diff)
	}
}
