package azure

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/arm"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime"

	"github.com/fleetcdk/fleetcdk/internal/direct/cloud"
)

// pollInterval holds where Azure names no other.
const pollInterval = 5 * time.Second

type connection struct {
	arm        *arm.Client
	credential azcore.TokenCredential
	options    azcore.ClientOptions
	// isCustom is set for a cloud that Azure's libraries do not know.
	isCustom bool
}

func version(apiVersion string) url.Values { return url.Values{"api-version": {apiVersion}} }

func (c *connection) send(ctx context.Context, method, id string, query url.Values, body cloud.Object) (*http.Response, error) {
	request, err := runtime.NewRequest(ctx, method, runtime.JoinPaths(c.arm.Endpoint(), (&url.URL{Path: id}).EscapedPath()))
	if err != nil {
		return nil, err
	}
	request.Raw().URL.RawQuery = query.Encode()
	request.Raw().Header.Set("Accept", "application/json")
	if body != nil {
		if err := runtime.MarshalAsJSON(request, body); err != nil {
			return nil, err
		}
	}
	response, err := c.arm.Pipeline().Do(request)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		err = runtime.NewResponseError(response)
	}
	return response, explained(err)
}

// notAbsence holds the codes of a 404 that says nothing of the resource: the wrong account has signed in, or Azure has retired the API.
var notAbsence = []string{"SubscriptionNotFound", "InvalidResourceType", "InvalidResourceNamespace"}

// get gives nil for what does not exist.
func (c *connection) get(ctx context.Context, id, apiVersion string) (cloud.Object, error) {
	response, err := c.send(ctx, http.MethodGet, id, version(apiVersion), nil) //nolint:bodyclose // The pipeline has read and closed it.
	if r, ok := errors.AsType[*refusal](err); ok && r.status == http.StatusNotFound && !slices.Contains(notAbsence, r.Code) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	data, err := runtime.Payload(response)
	if err != nil {
		return nil, err
	}
	answer, err := cloud.Decode(data)
	if dropNulls(answer); err == nil && answer == nil {
		err = errors.New("the answer holds no resource")
	}
	return answer, err
}

// change sends a write and waits for its operation. It reports whether Azure may have acted on it.
func (c *connection) change(ctx context.Context, method, id string, query url.Values, body cloud.Object) (mayHaveActed bool, _ error) {
	response, err := c.send(ctx, method, id, query, body) //nolint:bodyclose // The pipeline has read and closed it.
	if err != nil {
		r, ok := errors.AsType[*refusal](err)
		return !ok || r.status >= http.StatusInternalServerError, err
	}
	poller, err := runtime.NewPoller[struct{}](response, c.arm.Pipeline(), nil)
	if err == nil {
		_, err = poller.PollUntilDone(ctx, &runtime.PollUntilDoneOptions{Frequency: pollInterval})
	}
	return true, explained(err)
}

// dropNulls takes out what Azure writes for a field that is unset.
func dropNulls(value any) {
	switch v := value.(type) {
	case cloud.Object:
		maps.DeleteFunc(v, func(_ string, member any) bool {
			dropNulls(member)
			return member == nil
		})
	case []any:
		for _, item := range v {
			dropNulls(item)
		}
	}
}

// refusal is Azure's account of a request or an operation that failed. The library's own error prints the whole answer, with any secret in it.
type refusal struct {
	status        int
	Code, Message string
	Details       []*refusal
}

func explained(err error) error {
	failed, ok := errors.AsType[*azcore.ResponseError](err)
	if !ok {
		return err
	}
	answer := struct{ Error refusal }{refusal{status: failed.StatusCode, Code: failed.ErrorCode}}
	data, _ := runtime.Payload(failed.RawResponse)
	_ = json.Unmarshal(data, &answer) // An answer of another form leaves the status and the code.
	return &answer.Error
}

func (r *refusal) Error() string {
	text := r.Code
	switch {
	case r.status >= http.StatusMultipleChoices:
		text = fmt.Sprint("status ", r.status, " ", r.Code)
	case r.status != 0:
		text = "the operation failed " + strings.TrimSuffix("with "+r.Code, "with ")
	}
	if text = strings.TrimSpace(text); r.Message != "" {
		text += ": " + r.Message
	}
	for _, detail := range r.Details {
		text += "\n" + detail.Error()
	}
	return text
}
