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

	function showProgress(received, size) {
		const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
		element("progress").value = received;
		element("status").textContent = `Downloading: ${megabytes(received)} of ${megabytes(size)} MB`;
	}

	// download returns the packed game. The page states its size, because a host's Content-Length may be absent, or
	// may count the bytes of a further encoding.
	async function download() {
		const size = Number(page.gameSize);
		const packed = new Uint8Array(size);
		let received = 0;
		showProgress(received, size);
		const response = await fetch(page.game);
		if (!response.ok) {
			throw new Error(`the server answered with status ${response.status}`);
		}
		const reader = response.body.getReader();
		for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
			if (received + chunk.value.length > size) {
				throw new Error(`the file is longer than ${size} bytes`);
			}
			packed.set(chunk.value, received);
			received += chunk.value.length;
			showProgress(received, size);
		}
		if (received < size) {
			throw new Error(`the file ended after ${received} of ${size} bytes`);
		}
		return packed;
	}

	function unpack(packed) {
		return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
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
		const packed = await download().catch((error) => {
			throw new Failure(
				"The game could not be downloaded",
				"Check your connection, and then reload the page.",
				`${page.game}: ${error.message}`,
			);
		});
		element("status").textContent = "Starting the game";
		const go = new Go();
		const { instance } = await WebAssembly.instantiate(await unpack(packed), go.importObject);
		run(go, instance);
	}

	element("reload").addEventListener("click", () => location.reload());
	load().catch(showFailure);
})();
