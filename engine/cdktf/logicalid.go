package cdktf

import (
	"crypto/md5"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

const tokenInID = "the id of a construct holds a token, but it must be known at synth; use a fixed id"

// logicalID names a block after the ids that lead to it. A different name would destroy the resource,
// so this must stay what cdktf gives. Only letters, digits and the characters in punctuation are kept.
func logicalID(c constructs.IConstruct, ids []string, punctuation string) string {
	const longest, longestWithHash = 255, 240
	ids = slices.DeleteFunc(ids, func(id string) bool { return id == "Default" })
	if len(ids) == 0 {
		panic(siteOf(c).Mistake(`%s has no name in Terraform, where the id "Default" does not count; give it another`, *c.Node().Path()))
	}
	if slices.ContainsFunc(ids, func(id string) bool { return strings.Contains(id, stringMark) }) {
		panic(siteOf(c).Mistake(tokenInID))
	}
	clean := func(id string) string {
		return strings.Map(func(r rune) rune {
			if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune(punctuation, r) {
				return r
			}
			return -1
		}, id)
	}
	if name := clean(ids[0]); len(ids) == 1 && len(name) <= longest {
		return name
	}
	var words []string
	last := ""
	for _, id := range ids {
		if strings.HasSuffix(last, id) {
			continue
		}
		if last = id; id != "Resource" {
			words = append(words, clean(id))
		}
	}
	readable, hash := strings.Join(words, "_"), md5.Sum([]byte(strings.Join(ids, "/")))
	return fmt.Sprintf("%s_%X", readable[:min(len(readable), longestWithHash)], hash[:4])
}

// idsBelow gives the ids from below top down to c.
func idsBelow(top constructs.Node, c constructs.IConstruct) (ids []string) {
	for ; c != nil && c.Node() != top; c = c.Node().Scope() {
		ids = append(ids, *c.Node().Id())
	}
	slices.Reverse(ids)
	return ids
}

// MigrateIds is an Aspect that moves each resource from the name that it had before cdktf 0.17.
type MigrateIds interface{ IAspect }

type migrateIDs struct{ _ int }

// NewMigrateIds gives the Aspect.
func NewMigrateIds() MigrateIds { return &migrateIDs{} }

// NewMigrateIds_Override is [NewMigrateIds] for a subclass.
func NewMigrateIds_Override(m MigrateIds) { kit.Inherit(m, NewMigrateIds()) }

func (*migrateIDs) Visit(node constructs.IConstruct) {
	if r, ok := baseOf[resourceBase](node); ok {
		self := r.asResource().self.(TerraformResource)
		old := logicalID(node, idsBelow(self.CdktfStack().Node().Scope().Node(), node), "")
		self.MoveFromId(new(*self.TerraformResourceType() + "." + old))
	}
}
