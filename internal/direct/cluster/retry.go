package cluster

import (
	"context"
	"errors"
	"net"
	"net/http"
	"regexp"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apimachinery/pkg/util/wait"
)

// Status gives the server's answer that an error holds. Its code is 0 where the server gave none.
func Status(err error) metav1.Status {
	if failure, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return failure.Status()
	}
	return metav1.Status{}
}

// IsMisfit reports whether an apply had a field that the kind lacks, or a value that its type cannot hold. The server answers that with a 500.
func IsMisfit(err error) bool { return misfit.MatchString(Status(err).Message) }

var misfit = regexp.MustCompile(`failed to create typed patch object|failed to convert to unversioned|unable to convert unstructured object`)

// IsRefusal reports whether the server has read an object and will not have it.
func IsRefusal(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err) || apierrors.IsConflict(err) || IsMisfit(err)
}

// isPassing reports whether the same request may succeed later.
func isPassing(err error) bool {
	if code := Status(err).Code; code != 0 {
		return code == http.StatusTooManyRequests || code >= http.StatusInternalServerError && !IsMisfit(err)
	}
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op != "remote error" || // That one is TLS, refusing our certificate.
		utilnet.IsProbableEOF(err) || utilnet.IsHTTP2ConnectionLost(err) || utilnet.IsTimeout(err) || strings.Contains(err.Error(), "unexpected EOF")
}

type probeKey struct{}

// Probing marks requests that a plan can do without. They do not wait for a server that has never answered.
func Probing(ctx context.Context) context.Context { return context.WithValue(ctx, probeKey{}, true) }

// Pauses gives the growing pauses between the tries of anything.
func Pauses() wait.DelayFunc {
	return wait.Backoff{Duration: 25 * time.Millisecond, Factor: 2, Jitter: 0.2, Steps: 8, Cap: 2 * time.Second}.DelayFunc()
}

// retry tries until the patience has run out. All requests share it while the server is down, so that
// a thousand objects fail as soon as one.
func (c *Client) retry(ctx context.Context, try func() error) error {
	probing := ctx.Value(probeKey{}) != nil
	if err := c.unreachable.Load(); probing && err != nil && !c.reached.Load() {
		return *err
	}
	for start, pauses := time.Now(), Pauses(); ; {
		err := try()
		switch {
		case err == nil || Status(err).Code != 0:
			c.reached.Store(true)
			c.downSince.Store(0)
		case ctx.Err() != nil:
			return err
		case probing && !c.reached.Load():
			c.unreachable.Store(&err)
			return err
		default:
			c.downSince.CompareAndSwap(0, time.Now().UnixNano())
			if since := c.downSince.Load(); since != 0 && since < start.UnixNano() {
				start = time.Unix(0, since)
			}
		}
		if err == nil || !isPassing(err) || time.Since(start) >= c.Patience {
			return err
		}
		seconds, _ := apierrors.SuggestsClientDelay(err)
		select {
		case <-ctx.Done():
			return err
		case <-time.After(max(pauses(), min(time.Duration(seconds)*time.Second, c.Patience))):
		}
	}
}
