// Goes before every shader, and hides the differences between GLSL 100, 130 and 150.
//
// The shaders use the words of GLSL 100, except that they write their colour to `frag_color`.
#if __VERSION__ >= 130
    #ifdef VERTEX
        #define attribute in
        #define varying out
    #else
        #define varying in
        out vec4 frag_color;
    #endif
    #define texture2D texture
    #define CENTROID centroid
    #define HAS_DERIVATIVES
#else
    #if defined(FRAGMENT) && defined(GL_OES_standard_derivatives)
        #extension GL_OES_standard_derivatives : enable
        #define HAS_DERIVATIVES
    #endif
    #define frag_color gl_FragColor
    #define CENTROID
    precision highp float;
    precision highp sampler2D;
#endif
