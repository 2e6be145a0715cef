// What a problem's own JavaScript gets from `require("kata")`.
"use strict";

const wrap = (number) => BigInt.asUintN(64, number);

/** SplitMix64. A seed gives the same stream in every release, and the same as in Rust. */
class Random {
  constructor(seed) {
    this.state = wrap(BigInt(seed));
  }

  nextU64() {
    let mixed = (this.state = wrap(this.state + 0x9e3779b97f4a7c15n));
    mixed = wrap((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return mixed ^ (mixed >> 31n);
  }

  /** A number from 0 to `count` - 1. */
  below(count) {
    return Number((this.nextU64() * BigInt(count)) >> 64n);
  }

  /** A number from `low` to `high`, both included. */
  between(low, high) {
    return low + this.below(Math.max(high - low, 0) + 1);
  }

  /** True `percent` times in a hundred. */
  chance(percent) {
    return this.below(100) < percent;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  shuffle(items) {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [items[last], items[other]] = [items[other], items[last]];
    }
  }
}

module.exports = { Random };
