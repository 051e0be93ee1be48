//go:build race

package main

// A club's database takes too long to compile for the race detector, so such a build cannot picture a club.
var pictureClubEntrance, pictureClubHall, pictureClubDialogs = refuseClub, refuseClub, refuseClub

func refuseClub(r *run, _ windowSize) { r.Fatal("a club cannot be pictured under the race detector") }
