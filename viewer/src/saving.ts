/** Hands a file to the browser's downloads. */
export function download(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadPicture(name: string, canvas: HTMLCanvasElement): void {
  canvas.toBlob((picture) => picture && download(name, picture), "image/png");
}
