module github.com/hashicorp/terraform-cdk-go/cdktf

go 1.26.0

require github.com/aws/constructs-go/constructs/v10 v10.4.2

// This line serves work on the module alone. A program needs one of its own.
replace github.com/aws/constructs-go/constructs/v10 => ../constructs
