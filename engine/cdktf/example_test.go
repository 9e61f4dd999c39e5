package cdktf_test

import (
	"fmt"

	"github.com/hashicorp/terraform-cdk-go/cdktf"
)

func Example() {
	stack := cdktf.NewTerraformStack(cdktf.Testing_App(nil), new("main"))
	team := cdktf.NewTerraformVariable(stack, new("team"), &cdktf.TerraformVariableConfig{Type: cdktf.VariableType_STRING()})
	cdktf.NewTerraformOutput(stack, new("group"), &cdktf.TerraformOutputConfig{Value: cdktf.Fn_Lower(new("team-" + *team.StringValue()))})
	fmt.Print(cdktf.Testing_SynthHcl(stack, nil, nil))
	// Output:
	// variable "team" {
	//   type = string
	// }
	//
	// output "group" {
	//   value = lower("team-${var.team}")
	// }
}
