package hub

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/googleapis/gax-go/v2"
	gkehub "google.golang.org/api/gkehub/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/grpc/codes"
)

// patience is how long a request is tried again while the service is busy or cannot be reached.
const patience = 2 * time.Minute

// persist calls attempt, with gax's backoff, for as long as again says. If the context ends first, it gives the last error before that.
func persist(ctx context.Context, again func(error) bool, attempt func() error) (last error) {
	backoff := gax.Backoff{Initial: 250 * time.Millisecond, Max: 15 * time.Second, Multiplier: 1.5}
	err := gax.Invoke(ctx, func(context.Context, gax.CallSettings) error {
		err := attempt()
		if last == nil || ctx.Err() == nil {
			last = err
		}
		return err
	}, gax.WithRetry(func() gax.Retryer {
		return gax.OnErrorFunc(backoff, func(error) bool { return ctx.Err() == nil && again(last) })
	}))
	if err == nil {
		return nil
	}
	return last
}

// request is the Do of one of the client's calls.
type request[Answer any] func(...googleapi.CallOption) (Answer, error)

// send makes a request until the answer is not a transient failure.
func send[Answer any](ctx context.Context, do request[Answer]) (answer Answer, err error) {
	start := time.Now()
	err = persist(ctx, func(err error) bool { return isTransient(err) && time.Since(start) < patience }, func() (err error) {
		answer, err = do()
		return err
	})
	return answer, err
}

// write starts an operation and waits for it. A request that is sent again keeps its ID, so Google does not act on it twice.
// One that gave way to another's write is made anew until the context ends, as a whole wave may be queueing for one feature.
func write(ctx context.Context, start func(requestID string) request[*gkehub.Operation], poll func(name string) request[*gkehub.Operation]) (result googleapi.RawMessage, err error) {
	err = persist(ctx, isAborted, func() error {
		op, err := send(ctx, start(uuid.NewString()))
		if err == nil {
			result, err = await(ctx, op, poll)
		}
		return err
	})
	return result, err
}

func (a *api) write(ctx context.Context, start func(requestID string) request[*gkehub.Operation]) (googleapi.RawMessage, error) {
	return write(ctx, start, func(name string) request[*gkehub.Operation] { return a.Operations.Get(name).Context(ctx).Do })
}

var errRunning = errors.New("it has not finished")

func await(ctx context.Context, op *gkehub.Operation, poll func(name string) request[*gkehub.Operation]) (googleapi.RawMessage, error) {
	name := op.Name
	err := persist(ctx, func(err error) bool { return errors.Is(err, errRunning) }, func() (err error) {
		if !op.Done {
			op, err = send(ctx, poll(name))
		}
		if err == nil && !op.Done {
			return errRunning
		}
		return err
	})
	switch {
	case err != nil:
		// Not wrapped: the status of a poll says nothing of the resource.
		return nil, fmt.Errorf("the operation %s may still be running: %s", name, err.Error())
	case op.Error != nil:
		return nil, &failedOperation{codes.Code(op.Error.Code), op.Error.Message}
	}
	return op.Response, nil
}
