package server_test

import (
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/net/server"
	"spellcast/netclient"
)

// phoneToken is the token of the seat that joinByPhone takes.
const phoneToken = "PPPPPPPPPPPPPPPPPPPPPPPPPP"

// joinByPhone seats Pat, whose device may sleep. The fields are added to his hello. Closing the client's connection
// puts the device to sleep.
func joinByPhone(t *testing.T, addr, fields string) *rawClient {
	t.Helper()
	phone := dialRaw(t, addr)
	phone.sendJSON(`{"type":"hello","name":"Pat","stay":true,"maySleep":true,"newToken":"` + phoneToken + `"` +
		fields + `}`)
	phone.expect("caught-up")
	return phone
}

func (r *rawClient) sleep() { _ = r.conn.Close() }

// wake takes Pat's seat back.
func wake(t *testing.T, addr string) *player {
	t.Helper()
	return join(t, addr, netclient.Options{Token: phoneToken, Resume: true, Stay: true, MaySleep: true})
}

// impatientConfig returns a configuration under which a player who may sleep is overdue almost at once.
func impatientConfig() server.Config {
	config := newConfig(2, 0)
	config.AwayTime = 30 * time.Millisecond
	return config
}

// putPatToSleep brings a table of Pat and Ann to a stage, and then has Pat sleep until he is overdue.
func putPatToSleep(t *testing.T, addr string, stage duel.Stage) (ann *player) {
	t.Helper()
	phone := joinByPhone(t, addr, `,"make":{"seats":[{},{},{}]}`)
	ann = sitDown(t, addr, "Ann")
	if stage != duel.Filling {
		phone.sendJSON(`{"type":"begin"}`)
		await[netclient.Asked](ann)
	}
	if stage == duel.Finished {
		ann.Resign()
		await[netclient.Recorded](ann)
		ann.Rematch()
	}
	phone.sleep()
	ann.readUntil(func() bool { return ann.table.Seats[0].Overdue })
	return ann
}

func TestASleepingPhoneKeepsItsSeatInEveryStage(t *testing.T) {
	for _, stage := range []duel.Stage{duel.Filling, duel.Duelling, duel.Finished} {
		t.Run(string(stage), func(t *testing.T) {
			srv := serveRestartable(t, impatientConfig())
			ann := putPatToSleep(t, srv.addr, stage)
			if left := ann.table.Seats[0].Seconds; left < 3500 || left > 3600 {
				t.Errorf("the seat is said to be kept for %v seconds", left)
			}

			srv.restart()
			time.Sleep(3 * srv.config.AwayTime)
			pat := wake(t, srv.addr)
			if seat := pat.table.Seats[0]; pat.table.Stage != stage || !seat.Host || seat.Away {
				t.Errorf("Pat wakes to %+v", pat.table)
			}
			if stage == duel.Duelling {
				await[netclient.Asked](pat)
			}
		})
	}
}

func TestAnyOtherPlayerMayStopWaitingForAnOverduePhone(t *testing.T) {
	for stage, want := range map[duel.Stage]duel.Stage{
		duel.Filling: duel.Filling, duel.Duelling: duel.Finished, duel.Finished: duel.Filling,
	} {
		t.Run(string(stage), func(t *testing.T) {
			addr := serve(t, impatientConfig())
			ann := putPatToSleep(t, addr, stage)
			cy := watch(t, addr, "Cy")
			cy.StopWaiting("Pat")
			cy.expectNotice("you have no seat")
			ann.StopWaiting("Pat")
			ann.expectNotice("Ann has stopped waiting for Pat.")
			ann.readUntil(func() bool { return hostOf(ann.table) == "Ann" })
			seat := ann.table.Seats[0]
			isFreed := want == duel.Filling && seat.Name == ""
			hasForfeited := want == duel.Finished && seat.Gone && ann.table.Seats[1].Wins == 1
			if ann.table.Stage != want || !isFreed && !hasForfeited {
				t.Errorf("the table is now %+v", ann.table)
			}
		})
	}
}

func TestAPhoneThatHasOnlyJustGoneCannotBeLeftOut(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	ann := makeTable(t, addr, 3)
	joinByPhone(t, addr, `,"table":1`).sleep()
	ann.readUntil(func() bool { return ann.table.Seats[1].Away })
	ann.StopWaiting("Pat")
	ann.expectNotice("Pat has not been away for long enough")
	ann.Begin("")
	await[netclient.Asked](ann)
	await[netclient.Asked](wake(t, addr))
}

func TestTheTurnClockRunsWhileAPhoneSleeps(t *testing.T) {
	config := impatientConfig()
	config.DefaultTerms.TurnSeconds = 0.05
	addr := serve(t, config)
	phone := joinByPhone(t, addr, "")
	ann := join(t, addr, netclient.Options{Name: "Ann", CanStopWaiting: true})
	phone.sleep()
	ann.readUntil(func() bool { return ann.table.Seats[0].Overdue })
	turn := ann.table.Turn
	ann.readUntil(func() bool { return ann.table.Turn >= turn+2 })
	if state := ann.view.Being(1).State; state != duel.Alive {
		t.Errorf("Pat is %v", state)
	}
}

func TestAPhoneThatSleepsTooLongForfeits(t *testing.T) {
	config := impatientConfig()
	config.SleepTime = 3 * config.AwayTime
	ann := putPatToSleep(t, serve(t, config), duel.Duelling)
	await[netclient.Recorded](ann)
	if state := ann.view.Being(1).State; state != duel.Surrendered {
		t.Errorf("Pat is %v", state)
	}
}

func TestOnlyTheOrdinaryWaitAppliesToAPhoneThatLeavesOrThatKeepsAnOlderClientWaiting(t *testing.T) {
	addr := serve(t, impatientConfig())
	pat := join(t, addr, netclient.Options{Name: "Pat", MaySleep: true})
	ann := join(t, addr, netclient.Options{Name: "Ann", CanStopWaiting: true})
	await[netclient.Asked](pat)
	pat.Close()
	await[netclient.Recorded](ann)

	phone := joinByPhone(t, addr, "")
	older := dialRaw(t, addr)
	older.sendJSON(`{"type":"hello","name":"Bob"}`)
	older.expect(`"type":"question"`)
	phone.sleep()
	older.expect(`"type":"ended"`)
}

func TestABotWaitsOnlyTheOrdinaryTimeForAPhone(t *testing.T) {
	addr := serve(t, impatientConfig())
	phone := joinByPhone(t, addr, "")
	bot := join(t, addr, netclient.Options{Name: "Bot"})
	await[netclient.Asked](bot)
	phone.sleep()
	await[netclient.Recorded](bot)
	if state := bot.view.Being(1).State; state != duel.Surrendered {
		t.Errorf("Pat is %v", state)
	}
}

func TestTheLobbySendsNobodyToWaitForAnOverduePhone(t *testing.T) {
	addr := serve(t, impatientConfig())
	joinByPhone(t, addr, "").sleep()
	cy := watch(t, addr, "Cy")
	cy.readUntil(func() bool { return cy.table.Seats[0].Overdue })
	if ann := join(t, addr, netclient.Options{Name: "Ann"}); ann.table.ID != 2 {
		t.Errorf("Ann is at table %d", ann.table.ID)
	}
}

func TestATableWithOnlyASleepingPhoneMakesRoomForAnother(t *testing.T) {
	config := newConfig(2, 0)
	config.MaxTables = 1
	addr := serve(t, config)
	joinByPhone(t, addr, "").sleep()
	cy := watch(t, addr, "Cy")
	cy.readUntil(func() bool { return cy.table.Seats[0].Away })
	makeTable(t, addr, 2)
	cy.expectError("the table has closed")
}
