package kit

import "errors"

// ErrBindings is what a program gets that uses bindings which run on the jsii kernel.
var ErrBindings = errors.New(`this program uses bindings from "cdktf get", or another jsii library, and fleetcdk's Go engine cannot run those.
Either make the same constructs with "fleetcdk generate", or switch back to the jsii engine:
  go mod edit -dropreplace github.com/hashicorp/terraform-cdk-go/cdktf -dropreplace github.com/aws/constructs-go/constructs/v10
  go mod tidy`)
