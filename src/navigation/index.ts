export type { Agent, AgentState, Steering } from "./agent.ts";
export type { NavigationOptions, Vector } from "./body.ts";
export type { SpanEnd } from "./floor.ts";
export type { MoveType } from "./link.ts";
export { createNavigation, type Move, type Navigation, type Route } from "./navigation.ts";
export type { Span } from "./span.ts";
