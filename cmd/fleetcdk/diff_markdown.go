package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/check"
	"github.com/fleetcdk/fleetcdk/internal/inputs"
)

// What keeps a comment short, and below the 65,536 characters that GitHub takes.
const (
	commentBytes      = 30_000
	commentGroups     = 12
	linesPerTopic     = 12
	charactersPerLine = 300
	namesPerHeading   = 5
)

var topicTitles = [topics]string{"Paths to cluster-admin", "Changed, with unknown effect", "Permissions", "Priority levels", "Clusters", "Objects"}

// writeComment prints one comment for a pull request. Users' text stands only in code blocks and spans, where it stays text.
func writeComment(w io.Writer, pairs []inputs.Pair, groups []group[clusterChanges], live bool) error {
	hits, clusters, err := reviewOf(pairs, groups, live)
	if err != nil {
		return err
	}
	text := summary(hits, clusters)
	if live {
		text += "\nObjects are not compared with a live cluster.\n"
	}
	for i, h := range hits {
		section := h.section(clusters)
		if i == commentGroups || i > 0 && len(text)+len(section) > commentBytes {
			text += fmt.Sprintf("\nLeft out: the changes to %s of clusters. `fleetcdk diff` lists every permission and path.\n", counted(len(hits)-i, "more group"))
			break
		}
		text += section
	}
	_, err = io.WriteString(w, text)
	return err
}

func summary(hits []hit, clusters int) string {
	if len(hits) == 0 {
		return fmt.Sprintf("### fleetcdk: no change in %s\n", counted(clusters, "cluster"))
	}
	changed, counts := map[string]bool{}, [topics]map[byte]int{}
	for _, h := range hits {
		lacking(changed, h.clusters)
		for _, c := range h.changes {
			if counts[c.topic] == nil {
				counts[c.topic] = map[byte]int{}
			}
			if counts[c.topic][c.sign]++; c.topic == topicClusters {
				counts[c.topic][c.sign] += len(h.clusters) - 1
			}
		}
	}
	text := fmt.Sprintf("### fleetcdk: changes in %d of %s\n\n| | Added | Changed | Removed |\n|---|--:|--:|--:|\n", len(changed), counted(clusters, "cluster"))
	for t, count := range counts {
		if count != nil {
			text += fmt.Sprintf("| %s | %d | %d | %d |\n", topicTitles[t], count['+'], count['!'], count['-'])
		}
	}
	return text
}

func (h hit) section(clusters int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n#### %s\n\n```diff\n", h.heading(clusters))
	for t, title := range topicTitles {
		changes := slices.DeleteFunc(slices.Clone(h.changes), func(c change) bool { return c.topic != topic(t) })
		if len(changes) > 0 {
			fmt.Fprintf(&out, "@@ %s @@\n", title)
		}
		for _, c := range changes[:min(len(changes), linesPerTopic)] {
			fmt.Fprintf(&out, "%c %s\n", c.sign, shortened(c.text))
		}
		if len(changes) > linesPerTopic {
			fmt.Fprintf(&out, "# and %d more\n", len(changes)-linesPerTopic)
		}
	}
	return out.String() + "```\n"
}

func (h hit) heading(clusters int) string {
	if len(h.clusters) == clusters && clusters > 1 {
		return fmt.Sprintf("All %d clusters", clusters)
	}
	var names []string
	for _, name := range h.clusters[:min(len(h.clusters), namesPerHeading)] {
		names = append(names, codeSpan(cmp.Or(name, "(unnamed)")))
	}
	if more := len(h.clusters) - namesPerHeading; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), more)
	}
	return strings.Join(names, ", ")
}

func codeSpan(text string) string {
	return "`" + strings.ReplaceAll(shortened(check.Quoted(text)), "`", `\x60`) + "`"
}

func shortened(text string) string {
	if short := fmt.Sprintf("%.*s", charactersPerLine, text); short != text {
		return short + "..."
	}
	return text
}
