package standin

import (
	"fmt"
	"hash/crc32"
	"maps"
	"reflect"
	"slices"
	"strings"
)

func projectOf(name string) string {
	project, _, _ := strings.Cut(strings.TrimPrefix(name, "projects/"), "/")
	return project
}

func inProject(name, project string) string {
	return strings.Replace(name, "projects/"+projectOf(name)+"/", "projects/"+project+"/", 1)
}

// numbered spells a resource name with its project's number.
func numbered(name string) string {
	switch project := projectOf(name); {
	case project == Project:
		return inProject(name, ProjectNumber)
	case strings.Trim(project, "0123456789") != "":
		return inProject(name, fmt.Sprint(crc32.ChecksumIEEE([]byte(project))))
	}
	return name
}

// patchSpecs replaces the specs of the memberships that a request names, and no others.
func patchSpecs(feature Object, c hubCall) {
	for member := range objectAt(c.body, "membershipSpecs") {
		maps.DeleteFunc(objectAt(feature, "membershipSpecs"), func(other string, _ any) bool { return numbered(other) == numbered(member) })
		setAt(feature, []string{"membershipSpecs", member}, cloneValue(At(c.input, "membershipSpecs", member)))
	}
}

func (s *Server) completeFeature(before, after Object) error {
	after["state"], after["resourceState"] = Object{"state": Object{"code": "OK"}}, Object{"state": "ACTIVE"}
	name, specs := textAt(after, "name"), objectAt(after, "membershipSpecs")
	for _, member := range slices.Collect(maps.Keys(specs)) {
		spec := objectAt(specs, member)
		if reflect.DeepEqual(specs[member], At(before, "membershipSpecs", member)) {
			continue
		}
		delete(specs, member)
		if len(spec) == 0 {
			continue
		}
		if projectOf(numbered(member)) != projectOf(numbered(name)) {
			return fmt.Errorf("%s is not in the feature's project", member)
		}
		if _, err := s.find(inProject(member, projectOf(name))); err != nil {
			return err
		}
		if textAt(spec, "origin", "type") != "FLEET" {
			spec["origin"] = Object{"type": "USER"}
		}
		specs[numbered(member)] = spec
	}
	if len(specs) == 0 {
		delete(after, "membershipSpecs")
	}
	return nil
}

// leaveFeatures drops a deleted membership's specs.
func (s *Server) leaveFeatures(member string) {
	for _, resource := range s.resources {
		delete(objectAt(resource, "membershipSpecs"), numbered(member))
	}
}
