// This worker unpacks one part of the game. It undoes package lzma, and deltaEncode in wasm.go.
"use strict";

// The range decoder's state. The range and the code are unsigned 32-bit numbers, held in signed ones for speed.
const coder = new Int32Array(3);
const RANGE = 0;
const CODE = 1;
const NEXT_BYTE = 2;
let input = new Uint8Array(0);

function normalize() {
	if (coder[RANGE] >>> 24 === 0) {
		coder[RANGE] <<= 8;
		coder[CODE] = (coder[CODE] << 8) | input[coder[NEXT_BYTE]++];
	}
}

// readBit decodes a bit whose chance of being 0 is probabilities[index] in 2048, and adapts that chance.
function readBit(probabilities, index) {
	const chance = probabilities[index];
	const bound = Math.imul(coder[RANGE] >>> 11, chance);
	let bit = 0;
	if (coder[CODE] >>> 0 < bound >>> 0) {
		coder[RANGE] = bound;
		probabilities[index] = chance + ((2048 - chance) >> 5);
	} else {
		coder[RANGE] -= bound;
		coder[CODE] -= bound;
		probabilities[index] = chance - (chance >> 5);
		bit = 1;
	}
	normalize();
	return bit;
}

// readEvenBits decodes bits that each have an even chance.
function readEvenBits(count) {
	let value = 0;
	for (let i = 0; i < count; i++) {
		coder[RANGE] >>>= 1;
		value <<= 1;
		if (coder[CODE] >>> 0 >= coder[RANGE]) {
			coder[CODE] -= coder[RANGE];
			value |= 1;
		}
		normalize();
	}
	return value;
}

// readTree decodes a number from its highest bit down. Each bit's probability depends on the bits before it.
function readTree(probabilities, start, count) {
	let node = 1;
	for (let i = 0; i < count; i++) {
		node = (node << 1) | readBit(probabilities, start + node);
	}
	return node - (1 << count);
}

// readReversedTree is like readTree, but begins with the lowest bit.
function readReversedTree(probabilities, start, count) {
	let node = 1;
	let value = 0;
	for (let i = 0; i < count; i++) {
		const bit = readBit(probabilities, start + node);
		node = (node << 1) | bit;
		value |= bit << i;
	}
	return value;
}

// readPredictedLiteral decodes a literal that follows a match. The byte that would have continued the match predicts
// its bits, until one of them differs.
function readPredictedLiteral(probabilities, start, predicted) {
	let node = 1;
	let isPredicted = true;
	for (let i = 7; i >= 0; i--) {
		const predictedBit = (predicted >> i) & 1;
		const bit = readBit(probabilities, start + node + (isPredicted ? (1 + predictedBit) << 8 : 0));
		isPredicted = isPredicted && bit === predictedBit;
		node = (node << 1) | bit;
	}
	return node & 0xff;
}

const evenChances = (count) => new Uint16Array(count).fill(1024);

class LengthModel {
	constructor() {
		this.choices = evenChances(2);
		this.short = evenChances(16 * 8);
		this.medium = evenChances(16 * 8);
		this.long = evenChances(256);
	}

	read(positionState) {
		if (readBit(this.choices, 0) === 0) {
			return 2 + readTree(this.short, positionState * 8, 3);
		}
		if (readBit(this.choices, 1) === 0) {
			return 10 + readTree(this.medium, positionState * 8, 3);
		}
		return 18 + readTree(this.long, 0, 8);
	}
}

class DistanceModel {
	constructor() {
		this.slots = evenChances(4 * 64);
		this.nearBits = evenChances(128);
		this.align = evenChances(16);
	}

	read(length) {
		const slot = readTree(this.slots, Math.min(length - 2, 3) * 64, 6);
		if (slot < 4) {
			return 1 + slot;
		}
		const extraBits = (slot >> 1) - 1;
		const slotStart = (2 | (slot & 1)) << extraBits;
		if (slot < 14) {
			return 1 + slotStart + readReversedTree(this.nearBits, slotStart - slot, extraBits);
		}
		return 1 + slotStart + (readEvenBits(extraBits - 4) << 4) + readReversedTree(this.align, 0, 4);
	}
}

// States below firstStateAfterMatch follow a literal.
const firstStateAfterMatch = 7;
const stateAfterLiteral = Uint8Array.of(0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5);

// decompress returns the contents of a .lzma file whose header states their length.
function decompress(file) {
	const header = new DataView(file.buffer, file.byteOffset);
	const literalContextBits = file[0] % 9;
	const literalPositionBits = Math.floor(file[0] / 9) % 5;
	const literalPositionMask = (1 << literalPositionBits) - 1;
	const positionMask = (1 << Math.floor(file[0] / 45)) - 1;
	const output = new Uint8Array(header.getUint32(5, true));
	input = file;
	coder.set([-1, header.getInt32(14), 18]);

	const isMatch = evenChances(12 * 16);
	const isRepeat = evenChances(12);
	const isOlder = evenChances(3 * 12);
	const isLongRepeat = evenChances(12 * 16);
	const literals = evenChances(0x300 << (literalContextBits + literalPositionBits));
	const newLengths = new LengthModel();
	const repeatLengths = new LengthModel();
	const distances = new DistanceModel();
	// recent holds the last four distances, the latest first.
	const recent = Int32Array.of(1, 1, 1, 1);
	let state = 0;

	for (let position = 0; position < output.length;) {
		const positionState = position & positionMask;
		const followsLiteral = state < firstStateAfterMatch;
		if (readBit(isMatch, state * 16 + positionState) === 0) {
			const previous = position > 0 ? output[position - 1] : 0;
			const context = ((position & literalPositionMask) << literalContextBits) | (previous >> (8 - literalContextBits));
			output[position] = followsLiteral
				? readTree(literals, context * 0x300, 8)
				: readPredictedLiteral(literals, context * 0x300, output[position - recent[0]]);
			position++;
			state = stateAfterLiteral[state];
			continue;
		}

		let length = 1;
		let rank = 0;
		if (readBit(isRepeat, state) === 0) {
			length = newLengths.read(positionState);
			rank = 3;
			recent[rank] = distances.read(length);
			state = followsLiteral ? 7 : 10;
		} else {
			while (rank < 3 && readBit(isOlder, rank * 12 + state) === 1) {
				rank++;
			}
			if (rank === 0 && readBit(isLongRepeat, state * 16 + positionState) === 0) {
				state = followsLiteral ? 9 : 11;
			} else {
				length = repeatLengths.read(positionState);
				state = followsLiteral ? 8 : 11;
			}
		}
		const distance = recent[rank];
		for (; rank > 0; rank--) {
			recent[rank] = recent[rank - 1];
		}
		recent[0] = distance;
		if (distance < 1 || distance > position || position + length > output.length) {
			throw new Error("the file is damaged");
		}
		for (const end = position + length; position < end; position++) {
			output[position] = output[position - distance];
		}
	}
	// The encoder ends with the lower end of its range, so an undamaged file leaves nothing over.
	if (coder[CODE] !== 0 || coder[NEXT_BYTE] !== file.length) {
		throw new Error("the file is damaged");
	}
	return output;
}

// deltaDecode restores, in place, the operands that deltaEncode replaced. That function explains these sequences.
function deltaDecode(code) {
	const lastAddress = new Uint8Array(5);
	const lastDepth = new Uint8Array(1);
	// lastFour holds the four bytes before i, with the latest as its lowest.
	let lastFour = -1;
	for (let i = 0; i < code.length;) {
		let last = null;
		if (lastFour === 0x00200142 && code[i - 5] === 0x24) {
			last = lastAddress;
		} else if ((lastFour === 0x0021010d && code[i - 5] === 0x23) || (lastFour & 0xffffff) === 0x21000c) {
			last = lastDepth;
		} else {
			lastFour = (lastFour << 8) | code[i++];
			continue;
		}
		for (let j = 0; j < last.length && i < code.length; j++) {
			code[i] += last[j];
			last[j] = code[i];
			lastFour = (lastFour << 8) | code[i++];
		}
	}
}

onmessage = ({ data: { packed, encoding } }) => {
	const unpacked = decompress(packed);
	if (encoding === "lzma+delta") {
		deltaDecode(unpacked);
	}
	postMessage(unpacked, [unpacked.buffer]);
};
