package cdktf

import "github.com/aws/constructs-go/constructs/v10/kit"

// TerraformCount is a value for the meta-argument count, which also gives the index.
type TerraformCount interface {
	// Index is count.index.
	Index() *float64
	ToString() *string
	ToTerraform() *float64
}

type count struct{ n float64 }

// TerraformCount_Of repeats a block n times. The number may be a token.
func TerraformCount_Of(n *float64) TerraformCount { return &count{kit.Need("count", n)} }

// TerraformCount_IsTerraformCount reports whether x is a TerraformCount.
func TerraformCount_IsTerraformCount(x any) *bool {
	_, is := x.(TerraformCount)
	return &is
}

func (c *count) Index() *float64 { return asNumber(reference("count.index", nil)) }

func (c *count) ToString() *string { return new(numberText(c.n)) }

func (c *count) ToTerraform() *float64 { return new(c.n) }
