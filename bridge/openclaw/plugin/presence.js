// Whether a bridge is there, as its polls show.

// A bridge that got its answer polls again within this time.
const BETWEEN_POLLS = 5000;

export class Presence {
  #polls = 0;
  #until = 0;

  get present() {
    return this.#polls > 0 || Date.now() < this.#until;
  }

  /** Counts the bridge as there until its next poll is due. */
  expect() {
    this.#until = Date.now() + BETWEEN_POLLS;
  }

  /**
   * Notes that a poll has begun.
   * @returns {(gone: boolean) => void} notes its end, and whether the bridge hung up or said that it leaves
   */
  begin() {
    this.#polls++;
    return (gone) => {
      this.#polls--;
      if (gone) this.#until = 0;
      else this.expect();
    };
  }
}
