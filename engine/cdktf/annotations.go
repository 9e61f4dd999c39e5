package cdktf

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/constructs-go/constructs/v10/kit"
)

// Annotations puts messages on a construct, which the cdktf CLI prints. An error stops the synth.
type Annotations interface {
	AddInfo(message *string)
	AddWarning(message *string)
	AddError(message *string)
}

// AnnotationMetadataEntryType is the level of an annotation.
type AnnotationMetadataEntryType string

// The levels.
const (
	AnnotationMetadataEntryType_INFO  AnnotationMetadataEntryType = "INFO"
	AnnotationMetadataEntryType_WARN  AnnotationMetadataEntryType = "WARN"
	AnnotationMetadataEntryType_ERROR AnnotationMetadataEntryType = "ERROR"
)

// metadataType is the level as a construct's metadata and manifest.json have it.
func (level AnnotationMetadataEntryType) metadataType() string {
	return "@cdktf/" + strings.ToLower(string(level))
}

type annotations struct{ node constructs.Node }

// Annotations_Of gives a construct's.
func Annotations_Of(scope constructs.IConstruct) Annotations {
	return &annotations{kit.Given("scope", scope).Node()}
}

func (a *annotations) AddInfo(message *string) { a.add(AnnotationMetadataEntryType_INFO, message) }

func (a *annotations) AddWarning(message *string) { a.add(AnnotationMetadataEntryType_WARN, message) }

func (a *annotations) AddError(message *string) { a.add(AnnotationMetadataEntryType_ERROR, message) }

func (a *annotations) add(level AnnotationMetadataEntryType, message *string) {
	traced := a.node.TryGetContext(new(noTracesKey)) != true
	a.node.AddMetadata(new(level.metadataType()), kit.Need("message", message), &constructs.MetadataOptions{StackTrace: &traced})
}

// warn tells of something in a program that has no effect, which cdktf passes over in silence.
func warn(c constructs.IConstruct, at kit.Site, message string) { addWarning(c, at.Prefix()+message) }

// addWarning reports whether the construct did not have the warning yet.
func addWarning(c constructs.IConstruct, message string) bool {
	isNew := !slices.ContainsFunc(*c.Node().Metadata(), func(entry *constructs.MetadataEntry) bool { return entry.Data == message })
	if isNew {
		c.Node().AddMetadata(new(AnnotationMetadataEntryType_WARN.metadataType()), message, nil)
	}
	return isNew
}

// annotationsIn gives those at and below a construct, and a line for each that is an error.
func annotationsIn(root constructs.IConstruct) (all []*StackAnnotation, errors []string) {
	levels := []AnnotationMetadataEntryType{AnnotationMetadataEntryType_INFO, AnnotationMetadataEntryType_WARN, AnnotationMetadataEntryType_ERROR}
	for _, c := range *root.Node().FindAll("") {
		for _, entry := range *c.Node().Metadata() {
			i := slices.IndexFunc(levels, func(level AnnotationMetadataEntryType) bool { return level.metadataType() == *entry.Type })
			if i < 0 {
				continue
			}
			message := fmt.Sprint(entry.Data)
			all = append(all, &StackAnnotation{ConstructPath: c.Node().Path(), Level: levels[i], Message: &message, Stacktrace: entry.Trace})
			if levels[i] == AnnotationMetadataEntryType_ERROR {
				place := siteOf(c).Prefix()
				if entry.Trace != nil {
					place = *(*entry.Trace)[0] + ": "
				}
				errors = append(errors, place+"["+*c.Node().Path()+"] "+message)
			}
		}
	}
	return all, errors
}
