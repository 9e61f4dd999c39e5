package synth

import (
	"sync"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/fleetcdk/fleetcdk/internal/synth/seam"
)

// App is what the library keeps for one App. Apps share nothing, so that they can be checked side by side, and be freed.
type App struct {
	mu       sync.Mutex
	elements []any
	settings []*Setting
	// captures holds, by the path of a stack, where its result goes in place of cdktf.
	captures map[string]*Result

	// Router is the binding.Router of an App that has the library's own provider. jsii.Exclusive guards it.
	Router any
}

// KernelApp stands for every App of the jsii engine. Its kernel names constructs and settings by numbers that
// hold for the whole process, keeps them for good, and serves one caller at a time.
var KernelApp = &App{}

// AppOf gives the App that a construct is in.
func AppOf(c constructs.Construct) *App {
	if seam.Engine == nil {
		return KernelApp
	}
	return seam.Engine.Kept(c, func() any { return &App{} }).(*App)
}

// Add keeps the library's half of a construct, and gives the serial number by which the engine will name it.
func (a *App) Add(element any) (serial int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.elements = append(a.elements, element)
	return len(a.elements) - 1
}

// Element gives what was added under a serial number.
func (a *App) Element(serial int) any {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.elements[serial]
}

// Register keeps a setting, and returns it with its index.
func (a *App) Register(s Setting) Setting {
	a.mu.Lock()
	defer a.mu.Unlock()
	s.Index = len(a.settings)
	a.settings = append(a.settings, &s)
	return s
}

// registered gives the settings so far, by index.
func (a *App) registered() []*Setting {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.settings
}

// Capture calls validate, which must have the stack at a path checked, and keeps the result from cdktf.
func (a *App) Capture(stack string, validate func()) (result Result) {
	a.setCapture(stack, &result)
	defer a.setCapture(stack, nil)
	validate()
	return result
}

func (a *App) setCapture(stack string, into *Result) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.captures == nil {
		a.captures = map[string]*Result{}
	}
	a.captures[stack] = into
}

// captureOf gives where the result for a cluster's stacks goes, or nil.
func (a *App) captureOf(stacks []*Stack) *Result {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, stack := range stacks {
		if into := a.captures[stack.Path]; into != nil && !stack.Context {
			return into
		}
	}
	return nil
}
