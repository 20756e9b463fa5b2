// Real bodies under agents, driven as the manual says.

/** Adds a box with an agent to a rig's simulation. Call `steer` before each step. */
export function addEnemy(sim, bodies, navigation, { width, height }, at, settings) {
  const body = sim.addBody({ ...at, ...settings, parts: [{ width, height, filter: { groupIndex: -1 } }] });
  const agent = navigation.createAgent();
  const steer = (seconds) => {
    const { velocity, drop } = agent.step(body.position(), body.velocity(), seconds);
    body.setVelocity(velocity.x, velocity.y);
    if (drop) bodies.dropThrough(body.raw);
  };
  return { body, agent, steer };
}

/**
 * Sends a body along each `{ from, to, route }`, all in one world. Returns the trips that did not arrive within twice
 * their promised time. A body is placed a little above the ground, and has a quarter of a second to settle.
 */
export function failedTrips(sim, bodies, navigation, measures, trips, { rate, friction }) {
  const runs = trips.map((trip) => {
    const at = { x: trip.from.x, y: trip.from.y - 0.025 * trip.down };
    return { trip, ...addEnemy(sim, bodies, navigation, measures, at, { friction }), arrived: false };
  });
  const timeOf = ({ trip }) => 2 * trip.route.seconds;
  for (let step = -Math.ceil(rate / 4); ; step++) {
    const active = runs.filter((run) => !run.arrived && step / rate <= timeOf(run));
    if (active.length === 0) return runs.filter((run) => !run.arrived);
    for (const run of active) {
      if (step === 0) run.agent.goTo(run.trip.to);
      run.steer(1 / rate);
      run.at = run.body.position();
      const end = run.trip.route.moves.at(-1)?.to ?? run.trip.from;
      const isThere = Math.hypot(run.at.x - end.x, run.at.y - end.y) < measures.width / 4;
      run.arrived = run.agent.state === "arrived" && isThere;
    }
    sim.step(1, 1 / rate);
  }
}
