package standin

import "fmt"

const operations = "/operations/"

// operation is a long-running change. Its Fault says how many polls it has left, and whether it fails.
type operation struct {
	Fault
	id string
	// finish is called once, to complete the change.
	finish func() (Object, error)
	done   bool
	result Object
	err    error
}

// begin starts an operation with an ID under parent. Unless the fault asks for polls, it is done at once.
func (s *Server) begin(parent string, f Fault, finish func() (Object, error)) *operation {
	s.serial++
	o := &operation{Fault: f, id: fmt.Sprint(parent, operations, "operation-", s.serial), finish: finish}
	s.operations = append(s.operations, o)
	if f.Polls == 0 {
		o.end()
	}
	return o
}

func (s *Server) poll(id string) (*operation, error) {
	for _, o := range s.operations {
		if o.id == id {
			if o.Polls--; o.Polls < 0 {
				o.end()
			}
			return o, nil
		}
	}
	return nil, notFound(id)
}

func (o *operation) end() {
	if o.done {
		return
	}
	result, err := o.finish()
	o.done, o.result, o.err = true, clone(result), err
	if o.Fails {
		o.err = o.failure()
	}
}
