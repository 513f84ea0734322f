package colour

import "math"

type (
	vector [3]float64
	matrix [3]vector
)

func dot(a, b vector) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2]) }

func (m matrix) apply(v vector) vector { return vector{dot(m[0], v), dot(m[1], v), dot(m[2], v)} }

func (v vector) each(f func(float64) float64) vector { return vector{f(v[0]), f(v[1]), f(v[2])} }

// The conversions of CSS Color Module Level 4.
var (
	xyzToLinear = matrix{{3.2409699419, -1.5373831776, -0.4986107603}, {-0.9692436363, 1.8759675015, 0.0415550574}, {0.0556300797, -0.2039769589, 1.0569715142}}
	d50ToD65    = matrix{{0.9554734215, -0.0230984549, 0.0632592432}, {-0.0283697093, 1.0099953981, 0.0210414412}, {0.0123140149, -0.0205076493, 1.3303659262}}
	p3ToXYZ     = matrix{{0.4865709486, 0.2656676932, 0.1982172852}, {0.2289745641, 0.6917385218, 0.0792869141}, {0, 0.0451133819, 1.0439443689}}
	a98ToXYZ    = matrix{{0.5766690429, 0.1855582379, 0.1882286462}, {0.2973449753, 0.6273635663, 0.0752914585}, {0.0270313614, 0.0706888525, 0.9913375368}}
	rec2020XYZ  = matrix{{0.6369580483, 0.1446169036, 0.1688809752}, {0.2627002120, 0.6779980715, 0.0593017165}, {0, 0.0280726930, 1.0609850577}}
	proPhotoD50 = matrix{{0.7977666449, 0.1351812974, 0.0313477341}, {0.2880748288, 0.7118352342, 0.0000899369}, {0, 0, 0.8251046025}}
	oklabToLMS  = matrix{{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728}, {1, -0.0894841775, -1.2914855480}}
	lmsToLinear = matrix{{4.0767416621, -3.3077115913, 0.2309699292}, {-1.2684380046, 2.6097574011, -0.3413193965}, {-0.0041960863, -0.7034186147, 1.7076147010}}
	linearToLMS = matrix{{0.4122214708, 0.5363325363, 0.0514459929}, {0.2119034982, 0.6806995451, 0.1073969566}, {0.0883024619, 0.2817188376, 0.6299787005}}
	lmsToOklab  = matrix{{0.2104542553, 0.7936177850, -0.0040720468}, {1.9779984951, -2.4285922050, 0.4505937099}, {0.0259040371, 0.7827717662, -0.8086757660}}
)

// decode and encode are sRGB's transfer curve, mirrored below zero.
func decode(c float64) float64 {
	if math.Abs(c) <= 0.04045 {
		return c / 12.92
	}
	return math.Copysign(math.Pow((math.Abs(c)+0.055)/1.055, 2.4), c)
}

func encode(c float64) float64 {
	if c <= 0.0031308 {
		return c * 12.92
	}
	return float64(1.055*math.Pow(c, 1/2.4)) - 0.055
}

func gamma(power float64) func(float64) float64 {
	return func(c float64) float64 { return math.Copysign(math.Pow(math.Abs(c), power), c) }
}

func decodeRec2020(c float64) float64 {
	const alpha, beta = 1.09929682680944, 0.018053968510807
	if math.Abs(c) < beta*4.5 {
		return c / 4.5
	}
	return math.Copysign(math.Pow((math.Abs(c)+alpha-1)/alpha, 1/0.45), c)
}

func cube(x float64) float64 { return x * x * x }

// Each from function returns gamma-encoded sRGB, not yet clipped to its gamut.

func fromLinear(v vector) vector { return v.each(encode) }
func fromXYZ(v vector) vector    { return fromLinear(xyzToLinear.apply(v)) }
func fromD50(v vector) vector    { return fromXYZ(d50ToD65.apply(v)) }
func fromOklab(v vector) vector  { return fromLinear(lmsToLinear.apply(oklabToLMS.apply(v).each(cube))) }

func fromLab(v vector) vector {
	const kappa, epsilon = 24389.0 / 27, 216.0 / 24389
	y := (v[0] + 16) / 116
	xyz := vector{y + v[1]/500, y, y - v[2]/200}.each(func(f float64) float64 {
		if cube(f) > epsilon {
			return cube(f)
		}
		return (float64(116*f) - 16) / kappa
	})
	return fromD50(vector{xyz[0] * 0.3457 / 0.3585, xyz[1], xyz[2] * (1 - 0.3457 - 0.3585) / 0.3585})
}

// unroll turns lightness, chroma and hue into lightness, a and b.
func unroll(v vector) vector {
	sin, cos := math.Sincos(v[2] * math.Pi / 180)
	return vector{v[0], v[1] * cos, v[1] * sin}
}

func fromHSL(v vector) vector {
	hue, saturation, lightness := math.Mod(math.Mod(v[0], 360)+360, 360), v[1]/100, v[2]/100
	return vector{0, 8, 4}.each(func(n float64) float64 {
		k := math.Mod(n+hue/30, 12)
		return lightness - float64(saturation*min(lightness, 1-lightness)*max(-1, min(k-3, 9-k, 1)))
	})
}

func fromHWB(v vector) vector {
	white, black := v[1]/100, v[2]/100
	if white+black >= 1 {
		grey := white / (white + black)
		return vector{grey, grey, grey}
	}
	return fromHSL(vector{v[0], 100, 50}).each(func(c float64) float64 { return float64(c*(1-white-black)) + white })
}

func clip(srgb vector, alpha float64) RGBA {
	return RGBA{toByte(srgb[0]), toByte(srgb[1]), toByte(srgb[2]), min(max(alpha, 0), 1)}
}
