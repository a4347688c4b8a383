// What every shader starts with. GLSL 130 can spare a software renderer much work, and GLSL 100 runs everywhere.
//
// A `steady` varying is the same over a triangle, and a `screenwise` one needs no perspective.
#if __VERSION__ >= 130
    #ifdef VERTEX
        #define steady flat out
        #define screenwise noperspective out
    #else
        #define steady flat in
        #define screenwise noperspective in
    #endif
    #define HAS_FWIDTH
#else
    #define steady varying
    #define screenwise varying
    #if defined(FRAGMENT) && defined(GL_OES_standard_derivatives)
        #extension GL_OES_standard_derivatives : enable
        #define HAS_FWIDTH
    #endif
    precision highp float;
    precision highp sampler2D;
#endif

// A level's faces are flat, and props are round.
#ifdef ROUND
    #define lighting varying
#else
    #define lighting steady
#endif
#ifdef SOFT_SHADOWS
    #define SHADOWS
#endif
