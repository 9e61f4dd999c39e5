package constructs_test

import (
	"fmt"

	"github.com/aws/constructs-go/constructs/v10"
)

type team struct {
	constructs.Construct
	members int
}

func Example_subclass() {
	root := constructs.NewRootConstruct(nil)
	constructs.NewConstruct_Override(&team{members: 3}, constructs.NewConstruct(root, new("teams")), new("web"))
	for _, c := range *root.Node().FindAll(constructs.ConstructOrder_POSTORDER) {
		if t, ok := c.(*team); ok {
			fmt.Println(*t.Node().Path(), t.members)
		}
	}
	// Output: teams/web 3
}
