// One thing that is fetched for the screen, such as the cells or the chances, and kept up to date.

const keyOf = (fields) => fields && Object.values(fields).join();

/** It has one request out at a time, and `value` is the last answer until the next one comes. */
export class Layer {
  value = null;
  #key = null;
  #request = null;

  /**
   * `wanted()` gives the fields of the request that the screen now calls for, or null for none.
   * `load(fields, signal)` makes the value, which has those fields too.
   * A `slow` request is stopped once it is out of date.
   * `onChange()` is called as each request ends, and should refresh the layer again.
   */
  constructor({ wanted, load, onChange, slow = false }) {
    Object.assign(this, { wanted, load, onChange, slow });
  }

  get isLoading() {
    return this.#request !== null;
  }

  /** Unless it `mayStart` a request, it only drops what is out of date. */
  async refresh(mayStart = true) {
    const fields = this.wanted();
    const key = keyOf(fields);
    if (!fields) this.value = null;
    if (this.#request) {
      if (this.slow && key !== this.#request.key) this.#request.controller.abort();
      return;
    }
    if (!fields) this.#key = null;
    if (key === this.#key || !mayStart) return;
    const controller = new AbortController();
    this.#request = { key, controller };
    this.#key = key;
    try {
      this.value = await this.load(fields, controller.signal);
      // The value may be of a later version than was asked for, and then needs no second request.
      this.#key = keyOf(Object.keys(fields).map((name) => this.value[name]));
    } catch (error) {
      // A request that is out of date may fail unremarked, as when its game has been replaced.
      if (!controller.signal.aborted && key === keyOf(this.wanted())) throw error;
      this.#key = null;
    } finally {
      this.#request = null;
      this.onChange();
    }
  }

  /** Ask again at the next refresh, even for the same screen. */
  forget() {
    this.#key = null;
  }
}
