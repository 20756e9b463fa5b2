// What map makers call things, in English, Spanish, Portuguese, French and German, without accents.
// A plural in -s or -es needs no entry, "-" stands for any separator or none, and "*" for any ending.

import { list } from "./names.ts";

/** Says collision and nothing else. */
export const COLLISION = /* @__PURE__ */ list(`collision collider colision colider collison colission collission
  colisao colisoe colisor colisionador kollision*`);

/** Says collision as a whole name or a flag, but may mean something else inside a longer name. */
export const SOLID = /* @__PURE__ */ list(`solid solido solida solide fest collidable collideable colidable colisionable
  physic fisica physique physik impassable unpassable unwalkable non-walkable not-walkable`);

export const COLLIDES = /* @__PURE__ */ list(`collide collided colliding colide can-collide colisiona kollidiert
  blocked blocking`);

/** The names of the properties that make something solid. */
export const MARKS = /* @__PURE__ */ COLLISION.concat(SOLID, COLLIDES);

export const PASSABLE = /* @__PURE__ */ list("walkable passable transitable begehbar");

export const ONE_WAY = /* @__PURE__ */ list(`one-way* one-sided jump-through jump-thru pass-through pass-thru
  drop-through drop-thru fall-through semi-solid* uni-solid top-only cloud-platform soft-platform thin-platform
  unidirec* atravesable atravessavel sens-unique einweg*`);

export const SENSOR = /* @__PURE__ */ list("sensor trigger");

export const LADDER = /* @__PURE__ */ list("ladder escalera escada echelle leiter leitern");

export const HAZARD = /* @__PURE__ */ list(`hazard spike trap damage danger deadly lethal death kill* hurt* thorn
  pincho espina espinho trampa armadilha peligro perigo dano muerte morte mortal mortel pic pique piege stachel* falle`);

export const HAZARD_NAMES = { word: HAZARD, like: ["lava", "acid", "poison", "fire"] };

/** Places where something happens. */
export const TRIGGER = /* @__PURE__ */ list(`spawn* player-spawn player-start trigger checkpoint goal finish exit portal
  warp teleport* salida saida sortie ausgang`);

const CREATURE = /* @__PURE__ */ list(`player hero enemy enemies monster zombie mob npc character actor jugador
  jogador joueur spieler monstre monstruo monstro enemigo inimigo ennemi gegner`);

/** Other things that move or vanish. */
const MOVABLE = /* @__PURE__ */ list(`coin gem item pickup pick-up collect* power-up key star fruit heart health
  potion diamond camera dynamic moving falling moneda moeda munze*`);

export const ACTOR = /* @__PURE__ */ CREATURE.concat(MOVABLE, TRIGGER);

// The rest mark nothing by themselves. They give a name its role.

export const WALL =
  /* @__PURE__ */ list(`wall obstacle obs obstruction block blocker barrier boundary boundaries bound border limit
  pared muro parede obstacul* bloque bloco bloc limite barrera mur wand hindernis* mauer*`);

export const GROUND = /* @__PURE__ */ list(`ground terrain floor land earth dirt slope ramp ceiling suelo piso tierra
  terreno chao solo terra sol terre boden erde`);

export const PLATFORM = /* @__PURE__ */ list(`platform platforma platforme ledge plataform* plateform* plate-forme
  plattform*`);

/** Things that often stand in the way. */
export const PROP = /* @__PURE__ */ list(`pipe brick crate box rock stone barrel bridge building house fence cliff
  furniture tuberia tubo ladrillo caja roca cano tijolo caixa pedra tuyau brique caisse kiste*`);

/** What solids are made of, or how they behave. */
export const SUBSTANCE = /* @__PURE__ */ list(`grass ice icy snow sand mud clay wood* metal steel iron glass slime
  rubber bounc* spring trampoline stick* slip* conveyor break* crumbl* hielo gelo glace eis`);

/** Drawn behind the player, or over them, or only for show. */
export const ART =
  /* @__PURE__ */ list(`background* back* bg* sky parallax* behind below* overlay over above* fondo fundo fond
  hintergrund cielo ceu ciel himmel cloud deco* detail* art visual* graphic* grafic* shadow light* front fg* fringe top
  roof prop ambient* environment scenery foliage flower plant grass bush leaves fog effect path road no non* not nube
  nuvem deko* detalle detalhe`);
