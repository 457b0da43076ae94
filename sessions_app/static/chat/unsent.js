// Keeps what an operator has written but not sent, for this tab only.
// It is encrypted with a key that comes with the desk's page. So it cannot be read after a logout, by another user,
// or once the session has been left or erased, even if no page of ours runs again to remove it.

const NONCE = 12; // bytes
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
const hexOf = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Unsent {
  /** False where nothing can be kept: browsers encrypt only on HTTPS or localhost, and storage may be blocked. */
  isKept = true;
  #name;
  #key;
  #writing = Promise.resolve();

  constructor(name, keyInHex) {
    this.#name = name;
    this.#key = crypto.subtle?.importKey("raw", bytesOf(keyInHex), "AES-GCM", false, ["encrypt", "decrypt"]);
  }

  /** Null if there is nothing that this key opens. */
  async read() {
    try {
      const sealed = bytesOf(sessionStorage.getItem(this.#name));
      const plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, NONCE) }, await this.#key, sealed.slice(NONCE));
      return JSON.parse(new TextDecoder().decode(plain));
    } catch {
      return null;
    }
  }

  /** Null removes it. */
  write(value) {
    const plain = value && new TextEncoder().encode(JSON.stringify(value));
    return (this.#writing = this.#writing.then(() => this.#store(plain)).catch(() => void (this.isKept = false)));
  }

  async #store(plain) {
    if (!plain) return sessionStorage.removeItem(this.#name);
    const iv = crypto.getRandomValues(new Uint8Array(NONCE));
    const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await this.#key, plain);
    sessionStorage.setItem(this.#name, hexOf(iv) + hexOf(new Uint8Array(sealed)));
  }
}
