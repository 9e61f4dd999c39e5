package hub

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
	"github.com/fleetcdk/fleetcdk/internal/direct/fields"
)

const global = "global"

var (
	membershipName = regexp.MustCompile(`^(?://gkehub\.googleapis\.com/)?projects/([^/]+)/locations/([^/]+)/memberships/([^/]+)$`)
	featureName    = regexp.MustCompile(`^projects/([^/]+)/locations/([^/]+)/features/([^/]+)$`)
	// segment allows for a project with a domain, as in "example.com:shop".
	segment = regexp.MustCompile(`^[A-Za-z0-9][\w.:-]*$`)
)

func parent(parts map[string]string) string {
	return "projects/" + parts["project"] + "/locations/" + parts["location"]
}

// shorten replaces a full name in an address with its last segment. It fills an unset project and location from the rest.
func shorten(parts map[string]string, name *regexp.Regexp, key, locationKey string) error {
	match := name.FindStringSubmatch(parts[key])
	if match == nil {
		return nil
	}
	if given := parts[locationKey]; given != "" && given != match[2] {
		return fmt.Errorf("the %s is %q, but %s is in another", locationKey, given, parts[key])
	}
	parts["project"], parts[locationKey], parts[key] = cmp.Or(parts["project"], match[1]), match[2], match[3]
	return nil
}

// complete fills in the provider's project, and checks that the parts are those named and can go into a URL.
func (c *Client) complete(parts map[string]string, keys ...string) error {
	if parts["project"] == "" {
		if c.settings == nil {
			return cloud.ErrUnknown
		}
		if parts["project"] = c.settings.Project; parts["project"] == "" {
			return errors.New("no project is set; give one to the construct or to the provider's Google, or set GOOGLE_PROJECT")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(parts)) {
		if !slices.Contains(keys, key) {
			return fmt.Errorf("the address has the key %q; it takes %s", key, strings.Join(keys, ", "))
		}
	}
	for _, key := range keys {
		if !segment.MatchString(parts[key]) {
			return fmt.Errorf("the %s %q is not a name", key, parts[key])
		}
	}
	return nil
}

func partsOf(r cloud.Resource) map[string]string {
	parts := map[string]string{}
	maps.Copy(parts, r.Address)
	return parts
}

// byMembership addresses what has a membership's name for its ID.
type byMembership struct {
	*Client
	// rival is the google provider's type for the same thing.
	rival string
}

func (b byMembership) Locate(r cloud.Resource) (string, map[string]string, error) {
	parts := partsOf(r)
	if err := shorten(parts, membershipName, "membershipId", "location"); err != nil {
		return "", nil, err
	}
	parts["location"] = cmp.Or(parts["location"], global)
	if err := b.complete(parts, "project", "location", "membershipId"); err != nil {
		return "", nil, err
	}
	return parent(parts) + "/memberships/" + parts["membershipId"], parts, nil
}

func (b byMembership) Parse(id string) (r cloud.Resource, err error) {
	if !membershipName.MatchString(id) {
		return r, fmt.Errorf("%q is not projects/PROJECT/locations/LOCATION/memberships/NAME", id)
	}
	r.ID, r.Address, err = b.Locate(cloud.Resource{Address: map[string]string{"membershipId": id}})
	return r, err
}

func (b byMembership) Moved(terraformType string, state cloud.Object) string {
	if terraformType != b.rival {
		return ""
	}
	return fields.Text(state, "id")
}

// featureID is the google provider's, which leaves out the membership's location. Ours adds one that is not global.
var featureID = regexp.MustCompile(`^(projects/[^/]+/locations/[^/]+/features/[^/]+)/membershipId/([^/]+)(?:/membershipLocation/([^/]+))?$`)

func (f features) Locate(r cloud.Resource) (string, map[string]string, error) {
	if policy := deletionPolicy(r); !slices.Contains([]string{"DELETE", "ABANDON", "PREVENT"}, policy) {
		return "", nil, fmt.Errorf("deletion_policy is %q; it takes DELETE, ABANDON or PREVENT", policy)
	}
	parts := partsOf(r)
	if err := errors.Join(shorten(parts, featureName, "feature", "location"), shorten(parts, membershipName, "membership", "membershipLocation")); err != nil {
		return "", nil, err
	}
	parts["location"], parts["membershipLocation"] = cmp.Or(parts["location"], global), cmp.Or(parts["membershipLocation"], global)
	if err := f.complete(parts, "project", "location", "feature", "membership", "membershipLocation"); err != nil {
		return "", nil, err
	}
	id := featureOf(parts) + "/membershipId/" + parts["membership"]
	if parts["membershipLocation"] != global {
		id += "/membershipLocation/" + parts["membershipLocation"]
	}
	return id, parts, nil
}

func featureOf(parts map[string]string) string {
	return parent(parts) + "/features/" + parts["feature"]
}

func (f features) Parse(id string) (r cloud.Resource, err error) {
	match := featureID.FindStringSubmatch(id)
	if match == nil {
		return r, fmt.Errorf("%q is not projects/PROJECT/locations/LOCATION/features/FEATURE/membershipId/NAME, "+
			"with /membershipLocation/LOCATION after it for a membership that is not global", id)
	}
	r.ID, r.Address, err = f.Locate(cloud.Resource{Address: map[string]string{"feature": match[1], "membership": match[2], "membershipLocation": match[3]}})
	return r, err
}

func (f features) Moved(terraformType string, state cloud.Object) string {
	if terraformType != "google_gke_hub_feature_membership" {
		return ""
	}
	id, _, _ := f.Locate(cloud.Resource{Address: map[string]string{ // A state that names nothing has no ID.
		"project": fields.Text(state, "project"), "location": fields.Text(state, "location"), "feature": fields.Text(state, "feature"),
		"membership": fields.Text(state, "membership"), "membershipLocation": fields.Text(state, "membership_location"),
	}})
	return id
}
