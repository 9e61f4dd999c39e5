package hub

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"google.golang.org/api/googleapi"
	"google.golang.org/grpc/codes"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

type failedOperation struct {
	code    codes.Code
	message string
}

func (f *failedOperation) Error() string {
	return fmt.Sprintf("the operation failed with %s: %s", f.code, f.message)
}

// codeOf gives what Google has said of a request or an operation, as far as we act on it, and Unknown for any other error.
func codeOf(err error) codes.Code {
	if failed, ok := errors.AsType[*failedOperation](err); ok {
		return failed.code
	}
	refusal, ok := errors.AsType[*googleapi.Error](err)
	switch {
	case !ok:
	case refusal.Code == http.StatusNotFound:
		return codes.NotFound
	case refusal.Code == http.StatusConflict:
		var body struct{ Error struct{ Status codes.Code } }
		if json.Unmarshal([]byte(refusal.Body), &body) == nil && body.Error.Status == codes.AlreadyExists {
			return codes.AlreadyExists
		}
		return codes.Aborted
	}
	return codes.Unknown
}

func isAborted(err error) bool  { return codeOf(err) == codes.Aborted }
func isNotFound(err error) bool { return codeOf(err) == codes.NotFound }

func isTransient(err error) bool {
	if refusal, ok := errors.AsType[*googleapi.Error](err); ok {
		return refusal.Code == http.StatusTooManyRequests || refusal.Code >= http.StatusInternalServerError && refusal.Code != http.StatusNotImplemented
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return !lookup.IsNotFound
	}
	_, isNetwork := errors.AsType[*net.OpError](err)
	return isNetwork || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// isRefusal reports whether Google has turned a request down for good, and so has changed nothing.
func isRefusal(err error) bool {
	_, answered := errors.AsType[*googleapi.Error](err)
	return answered && !isTransient(err)
}

// unlessGone gives nil for the error of a resource that does not exist.
func unlessGone(err error) error {
	if isNotFound(err) {
		return nil
	}
	return err
}

// hasFailed reports whether an operation has ended, in failure.
func hasFailed(err error) bool {
	_, failed := errors.AsType[*failedOperation](err)
	return failed
}

// leftBy gives the answer for a create that has failed: nil only if it is sure to have made nothing.
func leftBy(ctx context.Context, service cloud.Service, r cloud.Resource, failure error) cloud.Object {
	if isRefusal(failure) {
		return nil
	}
	if hasFailed(failure) {
		if answer, err := service.Get(ctx, r); err == nil {
			return answer
		}
	}
	return cloud.Object{}
}
