package serve

import (
	"mime"
	"path"
	"strings"
)

// webTypes are fixed here because Go's own table lacks some of them and takes
// others from the machine, and a capture must not depend on the machine.
var webTypes = map[string]string{
	".avif":        "image/avif",
	".css":         "text/css",
	".gif":         "image/gif",
	".htm":         "text/html",
	".html":        "text/html",
	".ico":         "image/x-icon",
	".jpeg":        "image/jpeg",
	".jpg":         "image/jpeg",
	".js":          "text/javascript",
	".json":        "application/json",
	".map":         "application/json",
	".mjs":         "text/javascript",
	".mp3":         "audio/mpeg",
	".mp4":         "video/mp4",
	".ogg":         "audio/ogg",
	".otf":         "font/otf",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".ttf":         "font/ttf",
	".txt":         "text/plain",
	".vtt":         "text/vtt",
	".wasm":        "application/wasm",
	".wav":         "audio/wav",
	".webm":        "video/webm",
	".webmanifest": "application/manifest+json",
	".webp":        "image/webp",
	".woff":        "font/woff",
	".woff2":       "font/woff2",
	".xhtml":       "application/xhtml+xml",
	".xml":         "application/xml",
}

// ContentType returns the media type for a file name. It never names a charset:
// that would overrule the page's own, or hide that the page forgot to give one.
func ContentType(name string) string {
	extension := strings.ToLower(path.Ext(name))
	if known, ok := webTypes[extension]; ok {
		return known
	}
	if mediaType, _, _ := strings.Cut(mime.TypeByExtension(extension), ";"); mediaType != "" {
		return mediaType
	}
	return "application/octet-stream"
}
