package cdktf

import "github.com/aws/constructs-go/constructs/v10/kit"

func binary(left any, operator string, right any) *expression {
	left, right = kit.In(left), kit.In(right)
	return &expression{write: func(r resolution) string {
		return "(" + r.operand(left) + " " + operator + " " + r.operand(right) + ")"
	}}
}

func unary(operator string, operand any) *expression {
	operand = kit.In(operand)
	return &expression{write: func(r resolution) string { return operator + r.operand(operand) }}
}

// Op_Add is left + right.
func Op_Add(left, right any) *float64 { return asNumber(binary(left, "+", right)) }

// Op_Sub is left - right.
func Op_Sub(left, right any) *float64 { return asNumber(binary(left, "-", right)) }

// Op_Mul is left * right.
func Op_Mul(left, right any) *float64 { return asNumber(binary(left, "*", right)) }

// Op_Div is left / right.
func Op_Div(left, right any) *float64 { return asNumber(binary(left, "/", right)) }

// Op_Mod is left % right.
func Op_Mod(left, right any) *float64 { return asNumber(binary(left, "%", right)) }

// Op_Eq is left == right.
func Op_Eq(left, right any) IResolvable { return binary(left, "==", right) }

// Op_Neq is left != right.
func Op_Neq(left, right any) IResolvable { return binary(left, "!=", right) }

// Op_Gt is left > right.
func Op_Gt(left, right any) IResolvable { return binary(left, ">", right) }

// Op_Gte is left >= right.
func Op_Gte(left, right any) IResolvable { return binary(left, ">=", right) }

// Op_Lt is left < right.
func Op_Lt(left, right any) IResolvable { return binary(left, "<", right) }

// Op_Lte is left <= right.
func Op_Lte(left, right any) IResolvable { return binary(left, "<=", right) }

// Op_And is left && right.
func Op_And(left, right any) IResolvable { return binary(left, "&&", right) }

// Op_Or is left || right.
func Op_Or(left, right any) IResolvable { return binary(left, "||", right) }

// Op_Not is !expression.
func Op_Not(expression any) IResolvable { return unary("!", expression) }

// Op_Negate is -expression.
func Op_Negate(expression any) *float64 { return asNumber(unary("-", expression)) }
