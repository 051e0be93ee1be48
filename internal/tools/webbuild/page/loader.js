// This script downloads the game, unpacks it and runs it. It shows the progress, and explains any failure.
"use strict";

(() => {
	// keptOutputLength is how many characters of the game's latest output are kept, to be shown after a crash.
	const keptOutputLength = 20000;

	const element = (id) => document.getElementById(id);
	const page = document.body.dataset;

	// A Failure is an error that has an explanation for the player.
	class Failure extends Error {
		constructor(title, advice, details = "") {
			super(details);
			this.title = title;
			this.advice = advice;
		}
	}

	// showFailure covers the game with an explanation. Only the first failure is shown, since it caused the others.
	function showFailure(error) {
		if (page.state === "failed") {
			return;
		}
		const failure = error instanceof Failure ? error : new Failure(
			"The game could not start",
			"The browser may be short of memory. Close some tabs, and then reload the page.",
			String(error),
		);
		element("failure-title").textContent = failure.title;
		element("failure-advice").textContent = failure.advice;
		element("failure-details").textContent = failure.message;
		page.state = "failed";
		element("reload").focus();
	}

	// checkBrowser throws a Failure if the game cannot run here, before anything large is downloaded.
	function checkBrowser() {
		if (location.protocol === "file:") {
			throw new Failure(
				"The game needs a web server",
				"A browser will not load it from a file. Put this folder on any web host, or run this command and " +
					"open the address that it prints.",
				"spellcast serve --web localhost:8080",
			);
		}
		if (typeof WebAssembly !== "object") {
			throw new Failure(
				"The game needs WebAssembly",
				"This browser lacks it, or a setting such as Lockdown Mode has turned it off. Try another browser.",
			);
		}
		const context = document.createElement("canvas").getContext("webgl2");
		if (!context) {
			throw new Failure(
				"The game needs WebGL 2",
				"Turn on graphics acceleration in this browser's settings, or try another browser.",
			);
		}
		context.getExtension("WEBGL_lose_context")?.loseContext();
	}

	// addProgress counts some more bytes as downloaded.
	function addProgress(bytes) {
		const megabytes = (count) => (count / 1e6).toFixed(1);
		const bar = element("progress");
		bar.value += bytes;
		element("status").textContent = `Downloading: ${megabytes(bar.value)} of ${megabytes(bar.max)} MB`;
	}

	// download returns a part of the game. The page states its size, because a host's Content-Length may be absent, or
	// may count the bytes of a further encoding.
	async function download({ name, size }) {
		const response = await fetch(name);
		if (!response.ok) {
			throw new Error(`the server answered with status ${response.status}`);
		}
		const packed = new Uint8Array(size);
		let received = 0;
		const reader = response.body.getReader();
		for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
			if (received + chunk.value.length > size) {
				throw new Error(`the file is longer than ${size} bytes`);
			}
			packed.set(chunk.value, received);
			received += chunk.value.length;
			addProgress(chunk.value.length);
		}
		if (received < size) {
			throw new Error(`the file ended after ${received} of ${size} bytes`);
		}
		return packed;
	}

	// unpack decodes a part in a worker, so that the next part can be downloaded and decoded meanwhile.
	function unpack(packed, encoding) {
		if (encoding === "plain") {
			return packed;
		}
		const worker = new Worker(page.unpack);
		return new Promise((resolve, reject) => {
			worker.onmessage = (event) => resolve(event.data);
			worker.onerror = (event) => {
				event.preventDefault();
				reject(new Error(event.message ?? `${page.unpack} could not be loaded`));
			};
			worker.postMessage({ packed, encoding }, [packed.buffer]);
		}).finally(() => worker.terminate());
	}

	// fetchProgram downloads the parts of the game in turn, and returns them unpacked and joined.
	async function fetchProgram() {
		const parts = Array.from(document.querySelectorAll(".part"), ({ value, dataset }) => (
			{ name: value, size: Number(dataset.size), encoding: dataset.encoding }
		));
		element("progress").max = parts.reduce((total, part) => total + part.size, 0);
		addProgress(0);
		let latestDownload = Promise.resolve();
		const unpacking = parts.map((part) => {
			latestDownload = latestDownload.then(() => download(part));
			return latestDownload.then((packed) => unpack(packed, part.encoding)).catch((error) => {
				throw new Failure(
					"The game could not be downloaded",
					"Check your connection, and then reload the page.",
					`${part.name}: ${error.message}`,
				);
			});
		});
		latestDownload.then(() => {
			element("status").textContent = "Starting the game";
		}, () => {}); // A failed download is reported with its part.
		const unpacked = await Promise.all(unpacking);

		const program = new Uint8Array(unpacked.reduce((total, bytes) => total + bytes.length, 0));
		let offset = 0;
		for (const bytes of unpacked) {
			program.set(bytes, offset);
			offset += bytes.length;
		}
		return program;
	}

	// captureOutput returns a function that gives what the game has lately written to its standard output and error.
	function captureOutput() {
		const decoder = new TextDecoder();
		const write = fs.writeSync;
		let output = "";
		fs.writeSync = (descriptor, bytes) => {
			output = (output + decoder.decode(bytes)).slice(-keptOutputLength);
			return write.call(fs, descriptor, bytes);
		};
		return () => output.trim();
	}

	// run starts the game, and arranges for the page to say so if the game ever stops.
	function run(go, instance) {
		const output = captureOutput();
		const showCrash = (cause) => showFailure(new Failure(
			"The game has stopped",
			"Reload the page to start it again.",
			`${output()}\n${cause}`.trim(),
		));
		go.exit = (status) => showCrash(`exit status ${status}`);
		// A trap, such as a stack overflow, leaves the program dead without a call of exit.
		addEventListener("error", (event) => {
			if (event.error instanceof WebAssembly.RuntimeError || event.error instanceof RangeError) {
				showCrash(event.error);
			}
		});
		addEventListener("spellcast-first-frame", () => {
			page.state = "playing";
		});
		go.run(instance).catch(showCrash);
	}

	async function load() {
		checkBrowser();
		page.state = "loading";
		const go = new Go();
		const { instance } = await WebAssembly.instantiate(await fetchProgram(), go.importObject);
		run(go, instance);
	}

	element("reload").addEventListener("click", () => location.reload());
	load().catch(showFailure);
})();
