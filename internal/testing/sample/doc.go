// Package sample is what `fleetcdk import --package sample` prints for the importer's testdata/team.yaml.
package sample
