// This script gives the game files and file locks in the browser's IndexedDB. It must run before the Go program does.
//
// Under GOOS=js, Go's os package calls globalThis.fs, which is the part of Node's fs module that syscall/fs_js.go
// names. So the game stores the same files with the same code as on a desktop. Every call is one transaction, and
// nothing is cached but directories, so all the tabs of an origin see the same files.
"use strict";

(() => {
  const constants = {
    O_WRONLY: 1, O_RDWR: 2, O_CREAT: 64, O_EXCL: 128, O_TRUNC: 512, O_APPEND: 1024, O_DIRECTORY: 65536,
  };
  const directoryMode = 0o40700;
  const fileMode = 0o100600;

  // errorWithCode returns an error that Go turns into the errno of that name.
  const errorWithCode = (code) => Object.assign(new Error(code), { code });

  const resultOf = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  // ---- The database ----

  // The one object store maps a path to a file {data, modified}, a directory {modified} or a lock {owner}.
  const storeName = "files";

  // tabName names an empty database that this tab keeps open for as long as it lives. See isOtherLiveTab.
  const tabName = "spellcast-tab-" + crypto.getRandomValues(new Uint32Array(3)).join("-");

  // connection is a promise of the two open databases. It is null before they are opened, and after the browser has
  // closed them, as Safari does to a page that has slept.
  let connection = null;

  async function connect() {
    const request = indexedDB.open("spellcast", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(storeName);
    const [files, tab] = await Promise.all([resultOf(request), resultOf(indexedDB.open(tabName))]);
    files.onclose = () => { connection = null; };
    return { files, tab };
  }

  // transactInDatabase calls work with the store, and returns its result once the transaction has been committed.
  async function transactInDatabase(mode, work) {
    let transaction;
    try {
      connection ??= connect();
      transaction = (await connection).files.transaction(storeName, mode);
    } catch (error) {
      connection = null;
      throw error;
    }
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const store = transaction.objectStore(storeName);
    const working = work({
      get: (path) => resultOf(store.get(path)),
      set: (path, entry) => store.put(entry, path),
      delete: (path) => store.delete(path),
      keysUnder: (prefix) => resultOf(store.getAllKeys(IDBKeyRange.bound(prefix, prefix + "\uffff"))),
    });
    const [result] = await Promise.all([working, committed]);
    return result;
  }

  // memory takes the store's place if the browser denies the page its storage.
  const memory = new Map();
  memory.keysUnder = (prefix) => [...memory.keys()].filter((path) => path.startsWith(prefix));

  const isPersistent = transactInDatabase("readonly", () => true).catch(() => false);

  const transact = async (mode, work) => (await isPersistent) ? transactInDatabase(mode, work) : work(memory);
  const read = (work) => transact("readonly", work);
  const change = (work) => transact("readwrite", work);

  // ---- Files ----

  const resolvePath = (path) => "/" + path.split("/").filter((name) => name !== "" && name !== ".").join("/");
  const childPrefix = (path) => path === "/" ? path : path + "/";

  // directories holds the directories that are known to exist. The game never removes those that it uses.
  const directories = new Map([["/", { modified: 0 }]]);

  // openFiles maps a file descriptor to {path, entry, position, appends}. Reads see the entry as it was when the file
  // was opened, or last written through that descriptor.
  const openFiles = new Map();
  let lastDescriptor = 2;

  async function entryIn(store, path) {
    const entry = await store.get(path);
    if (!entry) throw errorWithCode("ENOENT");
    if (!entry.data) directories.set(path, entry);
    return entry;
  }

  const entryAt = async (path) => directories.get(path) ?? read((store) => entryIn(store, path));

  function statOf(entry) {
    return {
      dev: 0, ino: 0, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 0, blocks: 0,
      mode: entry.data ? fileMode : directoryMode,
      size: entry.data?.length ?? 0,
      atimeMs: entry.modified, mtimeMs: entry.modified, ctimeMs: entry.modified,
      isDirectory: () => !entry.data,
    };
  }

  function resized(data, length) {
    const copy = new Uint8Array(length);
    copy.set(data.subarray(0, length));
    return copy;
  }

  // rewrite replaces the contents of an open file with edit(contents). A file that has been removed stays removed.
  async function rewrite(file, edit) {
    file.entry = await change(async (store) => {
      const stored = await store.get(file.path);
      const entry = { data: edit((stored ?? file.entry).data), modified: Date.now() };
      if (stored) store.set(file.path, entry);
      return entry;
    });
  }

  const openForWriting = (path, flags) => change(async (store) => {
    const stored = await store.get(path);
    if (stored && flags & constants.O_EXCL) throw errorWithCode("EEXIST");
    if (stored && !stored.data) throw errorWithCode("EISDIR");
    if (!stored && !(flags & constants.O_CREAT)) throw errorWithCode("ENOENT");
    if (stored && !(flags & constants.O_TRUNC)) return stored;
    const empty = { data: new Uint8Array(), modified: Date.now() };
    store.set(path, empty);
    return empty;
  });

  const operations = {
    async open(path, flags) {
      path = resolvePath(path);
      const isReadOnly = (flags & ~constants.O_DIRECTORY) === 0;
      const entry = await (isReadOnly ? entryAt(path) : openForWriting(path, flags));
      if (flags & constants.O_DIRECTORY && entry.data) throw errorWithCode("ENOTDIR");
      openFiles.set(++lastDescriptor, { path, entry, position: 0, appends: flags & constants.O_APPEND });
      return lastDescriptor;
    },
    close: (descriptor) => { openFiles.delete(descriptor); },
    fstat: (descriptor) => statOf(openFiles.get(descriptor).entry),
    fsync: () => {}, // Each write has been committed already.
    stat: async (path) => statOf(await entryAt(resolvePath(path))),
    lstat: (path) => operations.stat(path),

    read(descriptor, buffer, offset, length, position) {
      const file = openFiles.get(descriptor);
      if (!file.entry.data) throw errorWithCode("EISDIR");
      const start = position ?? file.position;
      const part = file.entry.data.subarray(start, start + length);
      buffer.set(part, offset);
      if (position === null) file.position += part.length;
      return part.length;
    },
    async write(descriptor, buffer, offset, length, position) {
      const file = openFiles.get(descriptor);
      await rewrite(file, (data) => {
        const start = file.appends ? data.length : position ?? file.position;
        const edited = resized(data, Math.max(data.length, start + length));
        edited.set(buffer.subarray(offset, offset + length), start);
        return edited;
      });
      if (position === null) file.position += length;
      return length;
    },
    ftruncate: (descriptor, length) => rewrite(openFiles.get(descriptor), (data) => resized(data, length)),

    mkdir: (path) => change(async (store) => {
      if (await store.get(resolvePath(path))) throw errorWithCode("EEXIST");
      store.set(resolvePath(path), { modified: Date.now() });
    }),
    readdir: (path) => read(async (store) => {
      const prefix = childPrefix(resolvePath(path));
      const names = (await store.keysUnder(prefix)).map((key) => key.slice(prefix.length));
      return names.filter((name) => !name.includes("/"));
    }),
    rename: (from, to) => change(async (store) => {
      const entry = await entryIn(store, resolvePath(from));
      if (!entry.data) throw errorWithCode("EISDIR");
      store.delete(resolvePath(from));
      store.set(resolvePath(to), entry);
    }),
    unlink: (path) => change(async (store) => {
      if (!(await entryIn(store, resolvePath(path))).data) throw errorWithCode("EISDIR");
      store.delete(resolvePath(path));
    }),
    // Go calls rmdir whenever unlink has failed, and reports the error of unlink if that of rmdir is ENOTDIR.
    rmdir: () => { throw errorWithCode("ENOTDIR"); },
  };
  for (const name of ["chmod", "chown", "fchmod", "fchown", "link", "readlink", "symlink", "truncate", "utimes"]) {
    operations[name] = () => { throw errorWithCode("ENOSYS"); };
  }

  // asErrno converts an error of IndexedDB, since Go panics at an error with a code that it does not know.
  function asErrno(error) {
    if (typeof error?.code === "string") return error;
    return errorWithCode(error?.name === "QuotaExceededError" ? "ENOSPC" : "EIO");
  }

  // withCallback gives an operation the form that Node has, where the last argument receives the error or the result.
  // Go calls it, so the callback must run later, and not inside that call.
  const withCallback = (operation) => (...args) => {
    const callback = args.pop();
    Promise.resolve().then(() => operation(...args)).then(
      (result) => callback(null, result),
      (error) => callback(asErrno(error)),
    );
  };

  // unfinishedLine is what the program has printed since its last line break.
  let unfinishedLine = "";
  const decoder = new TextDecoder();

  const fs = Object.fromEntries(Object.entries(operations).map(([name, operation]) => [name, withCallback(operation)]));
  const writeToFile = fs.write;
  fs.constants = constants;
  fs.writeSync = (descriptor, buffer) => {
    const lines = (unfinishedLine + decoder.decode(buffer, { stream: true })).split("\n");
    unfinishedLine = lines.pop();
    lines.forEach((line) => console.log(line));
    return buffer.length;
  };
  fs.write = (descriptor, buffer, offset, length, position, callback) => {
    if (openFiles.has(descriptor)) writeToFile(descriptor, buffer, offset, length, position, callback);
    else callback(null, fs.writeSync(descriptor, buffer)); // This is standard output or standard error.
  };
  globalThis.fs = fs;

  // ---- Locks ----
  //
  // A page on plain http has no Web Locks, and a heartbeat would stop in a frozen tab that still has its seat. So a
  // lock is an entry that names its owner's database. The browser closes that database when the tab dies, however it
  // dies, and a request to delete a database waits for as long as it is open.

  // These are how long a request to delete is given, in milliseconds: in all, and once it is known to be waiting.
  // A page that is being reloaded takes a moment to close its databases, and a frozen page does not answer at all.
  const deletionTimeout = 2000;
  const blockedTimeout = 300;

  // probes maps the name of another tab to {isAlive, settled}. The one request stays open, and ends when the tab does.
  const probes = new Map();

  async function isOtherLiveTab(owner) {
    if (owner === undefined || owner === tabName) return false;
    if (!probes.has(owner)) {
      const probe = { isAlive: true };
      probe.settled = new Promise((resolve) => {
        const request = indexedDB.deleteDatabase(owner);
        request.onsuccess = () => { probe.isAlive = false; resolve(); };
        request.onblocked = () => setTimeout(resolve, blockedTimeout);
        setTimeout(resolve, deletionTimeout);
      });
      probes.set(owner, probe);
    }
    await probes.get(owner).settled;
    return probes.get(owner).isAlive;
  }

  // ownLocks holds the paths of the locks that this tab has, or is taking. An entry that names this tab is not enough,
  // because the transaction that should have released it may have failed.
  const ownLocks = new Set();

  const lockKey = (path) => "lock:" + resolvePath(path);
  const ownerOf = async (path) => (await read((store) => store.get(lockKey(path))))?.owner;

  // replaceOwner hands a lock on, and reports true, only if it still has the expected owner. No owner is undefined.
  const replaceOwner = (path, expected, owner) => change(async (store) => {
    if ((await store.get(lockKey(path)))?.owner !== expected) return false;
    if (owner) store.set(lockKey(path), { owner });
    else store.delete(lockKey(path));
    return true;
  });

  // Each tab leaves its empty database behind. A probe deletes it, now or when that tab ends.
  isPersistent.then(() => indexedDB.databases()).then((databases) => {
    databases.filter(({ name }) => name.startsWith("spellcast-tab-")).forEach(({ name }) => isOtherLiveTab(name));
  }).catch(() => {}); // If the storage is denied, there is nothing to delete.

  // tabKey is the key in sessionStorage of the text that only this tab sees, and that outlasts a reload.
  const tabKey = "spellcast-tab";

  // Package filelock and the browser's backend call these. All but the first two return promises. Storage that is
  // denied or full throws, and the files' own failures tell the player of that.
  globalThis.spellcastStorage = {
    loadTab() {
      try { return sessionStorage.getItem(tabKey) ?? ""; } catch { return ""; }
    },
    saveTab(text) {
      try { sessionStorage.setItem(tabKey, text); } catch {}
    },
    isPersistent: () => isPersistent,
    isLocked: async (path) => ownLocks.has(path) || isOtherLiveTab(await ownerOf(path)),
    async tryLock(path) {
      if (ownLocks.has(path)) return false;
      ownLocks.add(path);
      let isTaken = false;
      try {
        const owner = await ownerOf(path);
        isTaken = !await isOtherLiveTab(owner) && await replaceOwner(path, owner, tabName);
      } finally {
        if (!isTaken) ownLocks.delete(path);
      }
      return isTaken;
    },
    unlock: (path) => replaceOwner(path, tabName, undefined).finally(() => ownLocks.delete(path)),
  };
})();
