/** Why something cannot be done, in words for the player. With none, they know already. */
export class Refusal extends Error {}
