// Package sourcecontrol manages Azure's Flux v1 configurations, through ARM templates.
// Azure has retired them: [SourceControlConfiguration] warns of that, and [ToFluxV2] converts one.
package sourcecontrol

//go:generate go run ../internal/cmd/armgen
