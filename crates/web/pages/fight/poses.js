// The pose of a fighter who faces right, for each thing that it can be doing. It holds a staff,
// whose tip goes as far as the attack's hit box.

/** @import { Player, Rules } from "./protocol.js" */

/** Lengths are in the game's units from between the feet, with y up. Angles are in radians. */
const GUARD = {
  hipX: -0.04,
  hipY: 0.82,
  /** Of the trunk, forward from upright. */
  lean: 0.14,
  frontX: 0.36,
  frontY: 0,
  backX: -0.42,
  backY: 0,
  /** Between the hands. */
  gripX: 0.3,
  gripY: 1.05,
  /** Of the staff, up from forward. */
  aim: 0.55,
  /** How far the staff's middle is ahead of the grip. */
  slide: 0.05,
  /** Of the whole body, forward about the waist. */
  spin: 0,
};

/** @typedef {typeof GUARD} Pose */

/**
 * @param {Partial<Pose>} changes
 * @returns {Pose}
 */
const pose = (changes, base = GUARD) => ({ ...base, ...changes });

const CROUCH = pose({
  hipX: -0.24,
  hipY: 0.3,
  lean: 0.85,
  frontX: 0.32,
  backX: -0.5,
  gripX: 0.3,
  gripY: 0.4,
  aim: 0.18,
});
const HIGH_BLOCK = pose({
  hipX: -0.14,
  hipY: 0.76,
  lean: -0.04,
  backX: -0.55,
  gripX: 0.42,
  gripY: 1.36,
  aim: 1.85,
  slide: 0,
});
const LOW_BLOCK = pose({ lean: 0.6, gripX: 0.56, gripY: 0.55, aim: 1.8, slide: 0.42 }, CROUCH);
const RISING = pose({ hipY: 0.9, frontX: 0.25, frontY: 0.4, backX: -0.25, backY: 0.05, gripY: 1.25, aim: 0.8 });
const TUCKED = pose({
  hipY: 0.95,
  lean: 0.45,
  frontX: 0.25,
  frontY: 0.6,
  backX: -0.1,
  backY: 0.5,
  gripX: 0.45,
  gripY: 1.15,
  aim: 0.4,
});
const DASH = pose({
  hipX: 0,
  hipY: 0.7,
  lean: 0.8,
  frontX: 0.45,
  frontY: 0.05,
  backX: -0.85,
  backY: 0.25,
  gripX: 0.15,
  gripY: 0.75,
  aim: -0.1,
  slide: -0.3,
});
const BACK_DASH = pose({
  hipX: -0.15,
  lean: -0.25,
  frontX: 0.55,
  frontY: 0.15,
  backX: -0.35,
  backY: 0.05,
  gripX: 0.15,
  gripY: 1.15,
  aim: 0.9,
});
const THROWN = pose({
  hipY: 0.7,
  lean: -0.95,
  frontX: 0.7,
  frontY: 0.75,
  backX: 0.55,
  backY: 0.25,
  gripX: -0.1,
  gripY: 1.45,
  aim: 2.3,
});
const DOWN = pose({
  hipX: 0.1,
  hipY: 0.15,
  lean: -1.48,
  frontX: 0.75,
  backX: 0.98,
  gripX: -0.05,
  gripY: 0.33,
  aim: 0.12,
});
const ROLLED = pose({
  hipX: -0.25,
  hipY: 0.58,
  lean: 1.1,
  frontX: -0.1,
  frontY: 0.2,
  backX: -0.25,
  backY: 0.15,
  gripX: 0.3,
  gripY: 0.5,
  aim: 0.3,
  slide: -0.3,
});

/** @type {Record<string, [Pose, Pose, Pose] | undefined>} Winding up, striking, and at rest again. */
const ATTACKS = {
  Attack: [
    pose({ hipX: -0.1, lean: 0, gripX: 0.05, gripY: 1.1, aim: 0.05 }),
    pose({
      hipX: 0.22,
      hipY: 0.72,
      lean: 0.45,
      frontX: 0.72,
      backX: -0.55,
      gripX: 0.76,
      gripY: 1.08,
      aim: 0,
      slide: 0.45,
    }),
    GUARD,
  ],
  LowAttack: [
    pose({ gripX: 0.05, aim: 0.05 }, CROUCH),
    pose({ hipX: 0, lean: 0.95, frontX: 0.55, backX: -0.8, gripX: 0.6, gripY: 0.42, aim: -0.1, slide: 0.28 }, CROUCH),
    CROUCH,
  ],
  Overhead: [
    pose({
      hipX: -0.12,
      hipY: 0.88,
      lean: -0.25,
      frontX: 0.3,
      frontY: 0.3,
      backX: -0.25,
      gripX: -0.1,
      gripY: 1.85,
      aim: 2.6,
      slide: 0.6,
    }),
    pose({
      hipX: 0.55,
      hipY: 0.58,
      lean: 0.75,
      frontX: 1.1,
      backX: -0.3,
      gripX: 1.25,
      gripY: 0.82,
      aim: -0.14,
      slide: 0.68,
    }),
    GUARD,
  ],
  AirAttack: [
    pose({ lean: -0.1, gripX: 0.1, gripY: 1.8, aim: 2, slide: 0.55 }, TUCKED),
    pose(
      {
        lean: 0.8,
        frontX: 0.15,
        frontY: 0.35,
        backX: -0.6,
        backY: 0.5,
        gripX: 0.65,
        gripY: 0.85,
        aim: -0.68,
        slide: 0.65,
      },
      TUCKED,
    ),
    GUARD,
  ],
  DP: [
    pose({ hipY: 0.5, lean: 0.6, gripX: 0.4, gripY: 0.55, aim: -0.35, slide: 0.5 }),
    pose({
      hipX: 0.1,
      hipY: 0.92,
      lean: 0.1,
      frontX: 0.45,
      frontY: 0.55,
      backX: -0.1,
      gripX: 0.62,
      gripY: 1.55,
      aim: 0.6,
      slide: 0.7,
    }),
    GUARD,
  ],
};

const STRIKE_HELD_FRAMES = 8;
const RECOVERY_FRAMES = 22;
const ROLL_FRAMES = 22;
const FLIP_FRAMES = 34;

/**
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} share Kept from 0 to 1.
 */
export function blend(from, to, share) {
  const mixed = { ...from };
  const kept = Math.min(Math.max(share, 0), 1);
  for (const part of /** @type {(keyof Pose)[]} */ (Object.keys(from))) mixed[part] += (to[part] - from[part]) * kept;
  return mixed;
}

/**
 * @param {Player} player
 * @param {[Pose, Pose, Pose]} poses
 * @param {[number, number]} active
 */
function attacking({ action, action_frames: frame, grounded }, [windUp, strike, rest], [first, end]) {
  if (frame < first) return blend(grounded ? rest : RISING, windUp, ((frame + 1) * 2) / first);
  // Only the overhead's box grows as it swings. The others are whole at once.
  if (frame < end + STRIKE_HELD_FRAMES) {
    return action === "Overhead" ? blend(windUp, strike, (frame + 1 - first) / (end - first)) : strike;
  }
  return blend(strike, grounded ? rest : RISING, (frame - end - STRIKE_HELD_FRAMES) / RECOVERY_FRAMES);
}

/** @param {number} phase Runs backward in a retreat. */
function walking(phase) {
  const [swing, lift] = [0.26 * Math.sin(phase), 0.14 * Math.cos(phase)];
  const feet = { frontX: 0.28 + swing, frontY: Math.max(lift, 0), backX: -0.32 - swing, backY: Math.max(-lift, 0) };
  return pose({ ...feet, hipY: 0.8 + 0.025 * Math.cos(2 * phase) });
}

/**
 * @param {Player} player
 * @param {Rules} rules
 * @returns {Pose}
 */
export function poseOf(player, rules) {
  const { status, action, action_frames: frame } = player;
  const forward = Math.sign(player.vx) * (player.faces_right ? 1 : -1);
  const turn = (/** @type {number} */ frames) => 2 * Math.PI * Math.min(frame / frames, 1);
  const [poses, active] = [ATTACKS[action], rules.attacks[action]];
  if (poses && active) return attacking(player, poses, active);
  if (action === "StandBlock") return HIGH_BLOCK;
  if (action === "CrouchBlock") return LOW_BLOCK;
  switch (status) {
    case "FreshHit":
    case "Hit":
      return THROWN;
    case "KnockdownHit":
      return DOWN;
    case "Tech":
      if (frame >= ROLL_FRAMES) return blend(CROUCH, GUARD, (frame - ROLL_FRAMES) / 8);
      return forward ? pose({ spin: forward * turn(ROLL_FRAMES) }, ROLLED) : blend(DOWN, CROUCH, frame / 14);
    case "Air": {
      if (player.grounded) return blend(GUARD, CROUCH, 0.4);
      const flight = blend(TUCKED, RISING, Math.abs(player.vy) / 18);
      return pose({ spin: action.startsWith("Jump") ? forward * turn(FLIP_FRAMES) : 0 }, flight);
    }
    case "Dashing":
    case "AirDashing":
      return forward < 0 ? BACK_DASH : DASH;
    case "Moving":
      return walking(forward * frame * 0.26);
    case "Crouch":
      return CROUCH;
    default: {
      const breath = 0.02 * Math.sin(frame / 9);
      return pose({ hipY: GUARD.hipY + breath, gripY: GUARD.gripY + breath });
    }
  }
}
