package sourcecontrol

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fleetcdk/fleetcdk/internal/tf"
	"github.com/fleetcdk/fleetcdk/internal/tf/tree"
)

// syncSettings is what Flux v2 can take from the flags of Flux v1's daemon.
type syncSettings struct {
	branch string
	paths  []string
	prune  bool
	// These are in seconds.
	pollInterval, gitTimeout, syncInterval, syncTimeout *float64
}

var (
	flagWord = regexp.MustCompile(`(?s)^(--?[a-z][-a-z0-9]*)(=.*)?$`)
	// switches are the flags read here that take a value only after "=".
	switches = []string{"--git-readonly", "--sync-garbage-collection", "--sync-garbage-collection-dry"}
)

// readFlags starts from the daemon's defaults, where Flux v2's differ in what is synced or how often.
func (c *conversion) readFlags(params *string) syncSettings {
	s := syncSettings{branch: "master", pollInterval: new(300.0), syncInterval: new(300.0)}
	durations := map[string]**float64{
		"--git-poll-interval": &s.pollInterval, "--git-timeout": &s.gitTimeout,
		"--sync-interval": &s.syncInterval, "--sync-timeout": &s.syncTimeout,
	}
	dryRun := false
	for _, f := range c.splitFlags(params) {
		on, notBool := strconv.ParseBool(f.value)
		switch {
		case f.name == "--git-readonly": // Flux v2 does not write to the repository.
		case slices.Contains(switches, f.name) && notBool != nil:
			c.drop(f.name, "its value is not known to be true or false; set Prune on each kustomization")
			dryRun = true
		case f.name == "--sync-garbage-collection":
			s.prune = on
		case f.name == "--sync-garbage-collection-dry":
			if on {
				dryRun = true
				c.drop(f.name, "Flux v2 has no dry run, so Prune is off")
			}
		case (f.name == "--git-branch" || f.name == "--git-path") && f.value == "":
			c.drop(f.name, "it has no value")
		case f.name == "--git-branch":
			s.branch = f.value
		case f.name == "--git-path" && tree.IsComputed(f.value):
			s.paths = append(s.paths, f.value)
		case f.name == "--git-path":
			s.paths = append(s.paths, strings.FieldsFunc(f.value, func(r rune) bool { return r == ',' })...)
		case durations[f.name] != nil:
			if d, err := time.ParseDuration(f.value); err == nil && d > 0 {
				*durations[f.name] = new(math.Ceil(d.Seconds()))
			} else {
				c.drop(f.name, "its value is not known to be a duration above zero; set it in seconds")
			}
		default:
			c.drop(f.name, "a Flux v2 configuration has no such setting")
		}
	}
	s.prune = s.prune && !dryRun
	if len(s.paths) == 0 {
		s.paths = []string{"./"}
	}
	return s
}

type flag struct{ name, value string }

// splitFlags reads both "--name=value" and "--name value".
func (c *conversion) splitFlags(params *string) (flags []flag) {
	if params == nil {
		return nil
	}
	words := splitWords(*params)
	for i := 0; i < len(words); i++ {
		match := flagWord.FindStringSubmatch(words[i])
		if match == nil {
			c.drop("OperatorParams", "a part of it is a token or is not a flag; check the branch, the paths and the intervals")
			continue
		}
		f := flag{name: match[1]}
		switch {
		case match[2] != "":
			f.value = match[2][1:]
		case slices.Contains(switches, f.name):
			f.value = "true"
		case i+1 < len(words) && !strings.HasPrefix(words[i+1], "-"):
			i++
			f.value = words[i]
		}
		f.value = strings.Trim(f.value, `'"`)
		flags = append(flags, f)
	}
	return flags
}

// splitWords splits at spaces, and keeps quoted text and what Terraform evaluates whole.
func splitWords(params string) (words []string) {
	var quote rune
	start, at := 0, 0
	end := func(next int) {
		if start < next {
			words = append(words, params[start:next])
		}
	}
	for part := range tf.Parts(params) {
		for i, r := range part.Source {
			switch {
			case part.Kind != tf.Text:
			case r == quote:
				quote = 0
			case quote != 0:
			case (r == '\'' || r == '"') && strings.ContainsRune(params[at+i+1:], r):
				quote = r
			case strings.ContainsRune(" \t\r\n\f", r):
				end(at + i)
				start = at + i + 1
			}
		}
		at += len(part.Source)
	}
	end(len(params))
	return words
}
